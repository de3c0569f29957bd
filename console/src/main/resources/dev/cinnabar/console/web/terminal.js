// The command line. What was typed is kept in memory only, as it may hold a password.
import {post, scope} from './api.js';
import {el} from './dom.js';

const LINES_KEPT = 200;
const WARNINGS = [
  [/^\W*(flushall|flushdb)\b/i, 'This deletes all keys.'],
  [/^\W*shutdown\b/i, 'This stops the server.'],
  [/^\W*keys\b/i, 'KEYS holds up every client while it reads all keys. The search above does not.'],
];

const typed = [];

export function terminal(afterCommand) {
  const log = el('div.scroll', {role: 'log', tabindex: 0},
    el('pre.muted', 'Commands and quotes as in redis-cli. ↑ and ↓ recall earlier lines.'));
  const input = el('input.mono', {
    'aria-label': 'Command', 'aria-keyshortcuts': ':', placeholder: 'Type a command', autocomplete: 'off', spellcheck: false,
  });
  const node = el('select', {'aria-label': 'Primary for commands without a key'}, scope.nodes.map(name => el('option', name)));
  let recalled = typed.length;

  function print(line) {
    log.append(line);
    if (log.children.length > LINES_KEPT) log.firstChild.remove();
    log.scrollTop = log.scrollHeight;
  }

  async function onsubmit(event) {
    event.preventDefault();
    const line = input.value.trim();
    const warning = WARNINGS.find(([pattern]) => pattern.test(line))?.[1];
    if (!line || (warning && !confirm(`${warning} Run it?`))) return;
    recalled = typed.push(line);
    input.value = '';
    print(el('pre.typed', `› ${line}`));
    const reply = await post('command', {line, node: scope.nodes.length > 1 ? node.value : ''}).catch(error => {
      if (!error.status || error.status === 401) throw error;
      return {text: error.message, failed: true};
    });
    print(el(reply.failed ? 'pre.failed' : 'pre', reply.text));
    afterCommand();
  }

  input.addEventListener('keydown', event => {
    const step = {ArrowUp: -1, ArrowDown: 1}[event.key];
    if (!step) return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(typed.length, recalled + step));
    input.value = typed[recalled] ?? '';
  });

  return el('section.card.terminal', log,
    el('form.row', {onsubmit}, el('span.failed', '›'), input, scope.nodes.length > 1 && node, el('kbd', ':')));
}
