// A figure with its recent history as a line.
import {el, fill} from './dom.js';

export const POINTS = 120;

const FEWEST_POINTS = 20;
const SIZE = 100;

function svg(tag, attributes) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return element;
}

/** Gives the element, and a function that draws values. A value is null where there is none. */
export function chart(title, format) {
  const value = el('span.value', '–');
  const note = el('span.muted');
  const peak = el('span.muted.end');
  const area = svg('path', {class: 'area'});
  const line = svg('path', {class: 'line'});
  const plot = fill(svg('svg', {viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: 'none', 'aria-hidden': true}), area, line);
  const element = el('section.card.chart', el('div.padded', el('h2', title), el('div.reading', value, note, peak)), plot);

  function draw(history, remark) {
    const values = history.slice(Math.max(0, history.findIndex(each => each !== null)));
    const most = Math.max(0, ...values);
    const step = SIZE / (Math.max(values.length, FEWEST_POINTS) - 1);
    const points = values
      .map((each, i) => each !== null && [SIZE - (values.length - 1 - i) * step, SIZE - 2 - each / (most || 1) * SIZE * 0.9])
      .filter(Boolean);
    line.setAttribute('d', points.length ? `M${points.join('L')}` : '');
    area.setAttribute('d', points.length ? `M${points[0][0]},${SIZE}L${points.join('L')}V${SIZE}Z` : '');
    fill(value, values.at(-1) == null ? '–' : format(values.at(-1)));
    fill(note, remark);
    fill(peak, most > 0 && `peak ${format(most)}`);
  }

  return {element, draw};
}
