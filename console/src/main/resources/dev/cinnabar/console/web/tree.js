// Keys by prefix. A level is filled from stretches of a scan, and shows a page of rows at a time.
import {get} from './api.js';
import {arrowKeys, badge, el, fill, markCurrent} from './dom.js';
import {count} from './format.js';
import {scanner} from './scanner.js';

const PAGE = 100;
const inOrder = new Intl.Collator('en', {numeric: true}).compare;

/** With a glob, it is a flat list of the matches. */
export function keyTree(glob, open) {
  const tree = arrowKeys(el('ul.tree', {'aria-label': 'Keys'}));
  const choose = (key, row) => {
    markCurrent(tree, row);
    open(key);
  };
  tree.addEventListener('keydown', openOrClose);
  level(tree, '', from => glob ? get('search', {glob, from}) : get('tree', {prefix: '', from}), choose);
  return tree;
}

function openOrClose({key, target}) {
  const expanded = target.getAttribute('aria-expanded');
  if ((key === 'ArrowRight' && expanded === 'false') || (key === 'ArrowLeft' && expanded === 'true')) target.click();
  else if (key === 'ArrowLeft') target.closest('ul').previousElementSibling?.focus();
}

function level(list, prefix, read, choose) {
  const folders = new Map();
  const leaves = new Set();
  const waiting = [];
  const scan = scanner(read, take, () => waiting.length > 0, show);
  const last = el('li', scan.more);

  function take(branch) {
    const fresh = [];
    for (const [name, keys] of Object.entries(branch.folders)) {
      if (!folders.has(name)) {
        folders.set(name, {keys: 0, label: el('span.muted')});
        fresh.push({name});
      }
      folders.get(name).keys += keys;
    }
    fresh.push(...branch.keys.filter(({name}) => !leaves.has(name) && leaves.add(name)));
    waiting.push(...fresh.sort((a, b) => ('type' in a) - ('type' in b) || inOrder(a.name, b.name)));
    folders.forEach(({keys, label}) => fill(label, count(keys), branch.stretch.next !== null && '+'));
  }

  function show(ended) {
    const rows = waiting.splice(0, PAGE).map(entry => 'type' in entry ? leaf(entry) : folder(entry));
    last.before(...rows);
    if (document.activeElement === scan.more) (rows[0] ?? last.previousElementSibling)?.firstChild.focus();
    if (waiting.length) fill(scan.more, 'Show more');
    else if (ended) last.replaceWith(...list.children.length > 1 ? [] : [el('li.empty', 'No keys.')]);
  }

  const label = name => el('span.name.mono', {title: name}, name.slice(prefix.length) || '""');

  function leaf({name, type}) {
    const onclick = event => choose(name, event.currentTarget);
    return el('li', el('button', {type: 'button', onclick}, label(name), type && badge(type)));
  }

  function folder({name}) {
    const inside = el('ul', {hidden: ''});
    const onclick = event => {
      inside.hidden = !inside.hidden;
      event.currentTarget.setAttribute('aria-expanded', !inside.hidden);
      if (!inside.firstChild) level(inside, name, from => get('tree', {prefix: name, from}), choose);
    };
    return el('li', el('button', {type: 'button', 'aria-expanded': false, onclick}, label(name), folders.get(name).label), inside);
  }

  list.append(last);
  scan.go();
}
