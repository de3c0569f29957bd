// The tree of keys, the chosen key's value, and the command line.
import {el, fill} from './dom.js';
import {terminal} from './terminal.js';
import {keyTree} from './tree.js';
import {valuePane} from './value.js';

export const keyAddress = key => `#keys?${new URLSearchParams({key})}`;

export function keysPage(main, query) {
  const value = valuePane();
  const list = el('div.scroll');
  const search = el('input.mono', {
    type: 'search', placeholder: 'A key, or a glob such as user:*', 'aria-label': 'Find keys', 'aria-keyshortcuts': '/',
  });
  const open = key => {
    history.replaceState(null, '', keyAddress(key));
    value.show(key);
  };
  const onsubmit = event => {
    event.preventDefault();
    const isGlob = /[*?[]/.test(search.value);
    // A name needs no scan, however many keys there are.
    if (search.value && !isGlob) open(search.value);
    fill(list, keyTree(search.value && (isGlob ? search.value : `${search.value}*`), open));
  };
  fill(list, keyTree('', open));
  fill(main,
    el('div.split.browser', el('section.card', el('form.row', {onsubmit}, search, el('kbd', '/')), list), value.element),
    terminal(value.refresh));
  if (query.has('key')) value.show(query.get('key'));
}
