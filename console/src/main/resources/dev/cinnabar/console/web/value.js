// One key: its facts, and a page of its value in the view that fits its type.
import {latestOnly} from './api.js';
import {badge, el, empty, pager, refill, table, tabs} from './dom.js';
import {bytes, count, plural, span} from './format.js';

const FORMS = [['text', 'Text'], ['hex', 'Hex'], ['bits', 'Bits']];
const UNITS = {string: 'byte', list: 'element', set: 'member', zset: 'member', hash: 'field', stream: 'item'};
const NARROW = new Set(['Index', 'Rank', 'Id', 'Added']);
const BITS_PER_ROW = 64;

export function valuePane() {
  const element = el('section.card.value', {'aria-label': 'Value'}, empty('Choose a key to see its value.'));
  const read = latestOnly();
  let refresh = () => {};

  async function show(key, trail = [''], form = '') {
    const view = await read('key', {key, from: trail.at(-1), form});
    const {slice} = view;
    refresh = () => show(key, [''], form);
    const title = el('h2.mono', key || '""');
    if (view.type === 'none') return refill(element, el('div.row', title), empty('There is no such key.'));
    refill(element,
      el('div.row', badge(view.type), title),
      el('div.row.pager', el('span.muted', facts(view)),
        slice && el('div.end', tabs(FORMS, slice.form, chosen => show(key, [''], chosen)))),
      el('div.scroll', {tabindex: 0}, slice ? sliceView(slice) : tables(view)),
      pager(trail, (slice ?? view.table)?.next, to => show(key, to, slice?.form ?? '')));
  }

  return {element, show, refresh: () => refresh()};
}

function facts({type, length, memory, millisToLive, slice}) {
  return [
    UNITS[type] && plural(length, UNITS[type]),
    slice?.estimate != null && `a HyperLogLog of about ${count(slice.estimate)}`,
    memory > 0 && `${bytes(memory)} of memory`,
    millisToLive < 0 ? 'no TTL' : `expires in ${span(millisToLive)}`,
  ].filter(Boolean).join(' · ');
}

function tables(view) {
  if (!view.table) return empty('This type has no view.');
  const draw = ({columns, rows}) =>
    table(columns.map(name => `${name}.${NARROW.has(name) ? 'tight.muted' : 'mono'}`), rows, 'This page is empty.');
  return [view.groups?.rows.length > 0 && draw(view.groups), draw(view.table)];
}

function sliceView({form, offset, content}) {
  if (form === 'text') return el('pre.padded', content);
  const values = (content.match(/../g) ?? []).map(pair => parseInt(pair, 16));
  return form === 'hex' ? hexDump(values, offset) : bitGrid(values, offset);
}

const chunks = (items, size) =>
  Array.from({length: Math.ceil(items.length / size)}, (_, i) => items.slice(i * size, (i + 1) * size));

function hexDump(values, offset) {
  const hex = (n, width) => n.toString(16).padStart(width, '0');
  const letter = n => n >= 32 && n < 127 ? String.fromCharCode(n) : '·';
  return el('pre.padded', chunks(values, 16).map((row, i) =>
    `${hex(offset + i * 16, 8)}  ${row.map(n => hex(n, 2)).join(' ').padEnd(47)}  ${row.map(letter).join('')}\n`));
}

/** As SETBIT counts them: bit 0 is the first byte's highest. */
function bitGrid(values, offset) {
  const bits = values.flatMap(n => [...n.toString(2).padStart(8, '0')]);
  const set = bits.filter(bit => bit === '1').length;
  return el('div.padded.bits', {role: 'img', 'aria-label': `${set} of ${bits.length} bits on this page are set`},
    chunks(bits, BITS_PER_ROW).map((row, i) => {
      const first = offset * 8 + i * BITS_PER_ROW;
      return [el('span', count(first)), el('div', row.map((bit, j) => el(bit === '1' ? 'i.on' : 'i', {title: `Bit ${first + j}`})))];
    }));
}
