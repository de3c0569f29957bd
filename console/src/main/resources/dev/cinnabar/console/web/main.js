// The frame: signing in, the choice of page and database, and the keyboard's shortcuts.
import {get, leavePage, post, scope, showProblem, signIn} from './api.js';
import {button, el, fill} from './dom.js';
import {doctorPage} from './doctor.js';
import {keysPage} from './keys.js';
import {overviewPage} from './overview.js';
import {recipesPage} from './recipes.js';

const pages = new Map(Object.entries({overview: overviewPage, keys: keysPage, recipes: recipesPage, doctor: doctorPage}));
const main = document.querySelector('main');
const account = document.getElementById('account');
const links = [...document.querySelectorAll('header nav a')];

async function showPage() {
  leavePage();
  const [wanted, query] = location.hash.slice(1).split('?');
  const name = pages.has(wanted) ? wanted : 'overview';
  for (const link of links) {
    if (link.hash === `#${name}`) link.setAttribute('aria-current', 'page');
    else link.removeAttribute('aria-current');
  }
  document.title = `${name[0].toUpperCase()}${name.slice(1)} · Cinnabar`;
  fill(main);
  const session = await get('session', {db: ''});
  scope.nodes = session.nodes;
  showAccount(session);
  await pages.get(name)(main, new URLSearchParams(query));
}

function showAccount(session) {
  const onchange = event => {
    sessionStorage.setItem('db', scope.db = event.target.value);
    showPage();
  };
  const signOut = () => post('session/end', {db: ''}).finally(() => {
    sessionStorage.removeItem('token');
    location.reload();
  });
  fill(account,
    session.nodes.length === 1 && el('label', 'Database', el('input', {type: 'number', min: 0, placeholder: 'default', value: scope.db, onchange})),
    sessionStorage.getItem('token') && [el('span', session.user), button('Sign out', signOut)]);
}

function askForLogin() {
  leavePage();
  const user = el('input', {name: 'user', placeholder: 'default', autocomplete: 'username'});
  const password = el('input', {name: 'password', type: 'password', autocomplete: 'current-password'});
  const failure = el('p.failed', {role: 'alert'});
  const onsubmit = event => {
    event.preventDefault();
    signIn(user.value, password.value).then(showPage, error =>
      fill(failure, error.status === 401 ? 'The store refused that user and password.' : error.message));
  };
  fill(account);
  fill(main, el('form.card.sign-in', {onsubmit},
    el('h1', 'Sign in'),
    el('p.muted', 'With a user of the store. Its rules hold here too.'),
    el('label', 'User', user), el('label', 'Password', password),
    el('button.primary', 'Sign in'), failure));
  password.focus();
}

// No page handles the failures that all have in common.
addEventListener('unhandledrejection', event => {
  const error = event.reason;
  if (error.status !== undefined || error.name === 'AbortError') event.preventDefault();
  if (error.name === 'AbortError') return;
  if (error.status !== 401) return showProblem(error);
  if (!sessionStorage.getItem('token')) return askForLogin();
  sessionStorage.removeItem('token');
  showPage();
});

addEventListener('keydown', event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches('input, select')) {
    if (event.key === 'Escape') main.focus();
    return;
  }
  const target = [...document.querySelectorAll('[aria-keyshortcuts]')]
    .find(each => each.getAttribute('aria-keyshortcuts') === event.key);
  if (!target) return;
  event.preventDefault();
  target.focus();
  target.click();
});

addEventListener('hashchange', showPage);
showPage();
