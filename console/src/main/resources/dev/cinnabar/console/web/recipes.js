// The recipes that the store holds, and the chosen one's view.
import {get} from './api.js';
import {arrowKeys, el, empty, fill, markCurrent} from './dom.js';
import {queueView} from './queue.js';
import {boardView, locksView, retentionView} from './recipe-views.js';
import {scanner} from './scanner.js';

const KINDS = new Map([
  ['jobs', ['Queues', queueView]],
  ['lock', ['Locks', locksView]],
  ['leaderboard', ['Leaderboards', boardView]],
  ['activity', ['Retention', retentionView]],
]);
const USUAL_NAMESPACE = 'cinnabar';
const PAGE = 200;

export function recipesPage(main, query) {
  const pane = el('div', el('section.card', empty('Choose a queue, a set of locks, a leaderboard or an activity.')));
  const groups = new Map([...KINDS].map(([kind, [title]]) => [kind, el('li', {hidden: ''}, el('h2', title))]));
  const list = arrowKeys(el('ul.tree', {'aria-label': 'Recipes'}, [...groups.values()]));
  const seen = new Set();
  let shown = 0;

  function open({kind, namespace, name}) {
    history.replaceState(null, '', `#recipes?${new URLSearchParams({kind, namespace, name})}`);
    const card = el('section.card');
    fill(pane, card);
    KINDS.get(kind)[1](card, {namespace, name});
  }

  function add(recipe) {
    const id = JSON.stringify(recipe);
    if (seen.has(id)) return;
    seen.add(id);
    const onclick = () => {
      markCurrent(list, row);
      open(recipe);
    };
    const row = el('button', {type: 'button', onclick},
      el('span.name', recipe.name), recipe.namespace !== USUAL_NAMESPACE && el('span.muted', recipe.namespace));
    if (Object.entries(recipe).every(([field, value]) => query.get(field) === value)) markCurrent(list, row);
    const group = groups.get(recipe.kind);
    group.hidden = false;
    group.insertBefore(row, [...group.children].slice(1).find(other => other.textContent > row.textContent) ?? null);
  }

  const scan = scanner(from => get('recipes', {from}), found => found.recipes.forEach(add), () => seen.size >= shown + PAGE, ended => {
    shown = seen.size;
    if (ended) scan.more.replaceWith(...seen.size ? [] : [empty('None in this database.')]);
  });
  list.append(el('li', scan.more));
  fill(main, el('h1', 'Recipes'), el('div.split.narrow', el('section.card', list, byName(open)), pane));
  scan.go();
  if (KINDS.has(query.get('kind'))) open({namespace: USUAL_NAMESPACE, name: '', ...Object.fromEntries(query)});
}

/** Among millions of keys, this is quicker than waiting for the search. */
function byName(open) {
  const onsubmit = event => {
    event.preventDefault();
    open(Object.fromEntries(new FormData(event.target)));
  };
  return el('details.by-name', el('summary.padded.muted', 'Open by name'),
    el('form.stack.padded', {onsubmit},
      el('select', {name: 'kind', 'aria-label': 'Kind'}, [...KINDS].map(([value, [title]]) => el('option', {value}, title))),
      el('input', {name: 'namespace', 'aria-label': 'Namespace', value: USUAL_NAMESPACE, required: ''}),
      el('input', {name: 'name', 'aria-label': 'Name', placeholder: 'Name', required: ''}),
      el('button', 'Open')));
}
