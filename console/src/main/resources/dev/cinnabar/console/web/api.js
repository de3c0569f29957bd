// Talks to the console's server. The tab keeps a token, and never the password.

export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** What every request is about. An empty database is that of the store's URI. */
export const scope = {db: sessionStorage.getItem('db') ?? '', nodes: []};

const problem = document.getElementById('problem');
let page = new AbortController();
let inOutage = false;

/** Ends the requests and timers of the page that is being left. */
export function leavePage() {
  page.abort();
  page = new AbortController();
  problem.hidden = true;
}

/** It stays until the next click or form, or if it is an outage, until a request succeeds. */
export function showProblem(error) {
  inOutage = error.status === 0 || error.status === 503;
  problem.textContent = error.message;
  problem.hidden = false;
}

['click', 'submit'].forEach(type => addEventListener(type, () => problem.hidden = true));

async function send(method, path, fields, authorization) {
  const {signal} = page;
  const form = new URLSearchParams({db: scope.db, ...fields});
  const token = sessionStorage.getItem('token');
  const login = authorization ?? (token && `Bearer ${token}`);
  const response = await fetch(method === 'GET' ? `api/${path}?${form}` : `api/${path}`, {
    method,
    headers: login ? {Authorization: login} : {},
    body: method === 'GET' ? null : form,
    // A change that was asked for must not be cut off.
    signal: method === 'GET' ? signal : null,
  }).catch(error => {
    throw signal.aborted ? error : new ApiError(0, 'The console does not answer. Is it still running?');
  });
  if (!response.ok) throw new ApiError(response.status, await response.text());
  const answer = await response.json();
  signal.throwIfAborted();
  if (inOutage) problem.hidden = true;
  return answer;
}

export const get = (path, fields) => send('GET', path, fields);
export const post = (path, fields) => send('POST', path, fields);

export async function signIn(user, password) {
  const pair = String.fromCharCode(...new TextEncoder().encode(`${user}:${password}`));
  const session = await send('GET', 'session', {db: ''}, `Basic ${btoa(pair)}`);
  sessionStorage.setItem('token', session.token);
}

/** Runs a task now and then every so often, while its page is open and can be seen. */
export function poll(millis, task) {
  const {signal} = page;
  const run = async () => {
    if (signal.aborted) return;
    try {
      if (!document.hidden) await task();
    } finally {
      setTimeout(run, millis);
    }
  };
  run();
}

/** Gives a function that reads as `get` does, but never answers once it has been called again. */
export function latestOnly() {
  let latest;
  return async (path, fields) => {
    const mine = latest = get(path, fields);
    const answer = await mine;
    if (mine !== latest) throw new DOMException('A later request took its place', 'AbortError');
    return answer;
  };
}
