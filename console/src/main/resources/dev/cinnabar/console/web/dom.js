// Builds elements. A string always becomes a text node, so nothing from the store is ever markup.

/** el('a.mono.muted', {href, onclick}, 'text', child): the attributes are optional. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** Replaces an element's children. Lists are flattened, and null and false are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(child => child != null && child !== false));
  return element;
}

export const button = (text, onclick) => el('button', {type: 'button', onclick}, text);
export const empty = text => el('p.empty', text);
export const badge = word => el('span.badge', {class: `badge ${word}`}, word);
export const card = (title, ...body) => el('section.card', el('div.row', el('h2', title)), body);
export const bar = (value, max) => el('progress', {value, max: max || 1});

/** A column is 'Heading' or 'Heading.class'. A cell is text, an element, or a finished td. */
export function table(columns, rows, whenEmpty = 'Nothing here.') {
  if (!rows.length) return empty(whenEmpty);
  const specs = columns.map(column => column.split('.'));
  const heading = ([name, ...kinds]) => el(['th', ...kinds.filter(kind => kind !== 'mono')].join('.'), name);
  const cell = (content, i) => content?.tagName === 'TD' ? content : el(['td', ...specs[i].slice(1)].join('.'), content);
  return el('div.scroll', el('table',
    el('thead', el('tr', specs.map(heading))),
    el('tbody', rows.map(row => el('tr', row.map(cell))))));
}

/** Buttons of which one is pressed. */
export function tabs(choices, chosen, choose) {
  return el('div.row.tabs', choices.map(([id, ...label]) =>
    el('button', {type: 'button', 'data-id': id, 'aria-pressed': id === chosen, onclick: () => choose(id)}, label)));
}

/** Like fill, but the keyboard's focus moves to the new element with the same data-id. */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  fill(element, children);
  if (!focused) return;
  const controls = [...element.querySelectorAll('button, a')];
  (controls.find(each => each.dataset.id && each.dataset.id === focused.dataset.id) ?? controls[0])?.focus();
}

/** Previous and Next for a listing. `trail` holds the start of each page so far, the present one last. */
export function pager(trail, next, go) {
  const step = (text, to) =>
    el('button', {type: 'button', 'data-id': text, 'aria-disabled': !to, onclick: () => to && go(to)}, text);
  return (trail.length > 1 || next != null) && el('div.row.pager',
    step('Previous', trail.length > 1 && trail.slice(0, -1)),
    step('Next', next != null && [...trail, next]),
    el('span.muted', `Page ${trail.length}`));
}

/** One tab stop for a list of buttons, which the arrow keys, Home and End move through. */
export function arrowKeys(list) {
  const rows = () => [...list.querySelectorAll('button')].filter(row => row.offsetParent);
  list.addEventListener('keydown', event => {
    const all = rows();
    const at = all.indexOf(event.target);
    const to = {ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: all.length - 1}[event.key];
    if (to === undefined) return;
    event.preventDefault();
    all[to]?.focus();
  });
  const keepOneStop = stop => rows().forEach((row, i) => row.tabIndex = (stop ? row === stop : i === 0) ? 0 : -1);
  list.addEventListener('focusin', event => keepOneStop(event.target));
  new MutationObserver(() => keepOneStop(rows().find(row => row === document.activeElement)))
    .observe(list, {childList: true, subtree: true});
  return list;
}

/** Marks the chosen one of such a list. */
export function markCurrent(list, row) {
  list.querySelector('[aria-current]')?.removeAttribute('aria-current');
  row.setAttribute('aria-current', 'true');
}
