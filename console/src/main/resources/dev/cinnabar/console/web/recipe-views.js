// Held locks, a leaderboard and a retention table.
import {get, latestOnly, post} from './api.js';
import {button, el, empty, fill, pager, refill, table} from './dom.js';
import {count, percent, plural, span} from './format.js';
import {scanner} from './scanner.js';

const LOCKS_AT_A_TIME = 100;

const heading = ({name}, note, ...more) => el('div.row', el('h2', name), el('span.muted', note), more);

export function locksView(card, recipe) {
  const holds = new Map();
  const rows = el('div');
  let shown = 0;
  const draw = whenEmpty => fill(rows, table(['Id.mono', 'Holder.mono', 'Lease left.number', 'Waiting.number'],
    [...holds.values()].map(hold => [hold.id, hold.holder, span(hold.leaseMillis), count(hold.waiters)]), whenEmpty));
  const take = found => {
    found.holds.forEach(hold => holds.set(hold.id, hold));
    draw('None so far.');
  };
  const scan = scanner(from => get('locks', {...recipe, from}), take, () => holds.size >= shown + LOCKS_AT_A_TIME, ended => {
    shown = holds.size;
    if (!ended) return;
    draw('No lock is held.');
    scan.more.parentElement.remove();
  });
  refill(card, heading(recipe, 'held locks', el('div.end', button('Refresh', () => locksView(card, recipe)))),
    rows, el('div.row.pager', scan.more));
  scan.go();
}

export function boardView(card, recipe) {
  const read = latestOnly();

  async function show(trail = ['']) {
    const board = await read('board', {...recipe, from: trail.at(-1)});
    if (board.behind) {
      return fill(card, heading(recipe, board.rules),
        empty(['Days have left this board since it was last read. Its next reader drops them, which is a write. ',
          button('Bring up to date', () => post('board/roll', recipe).then(() => show()))]));
    }
    refill(card, heading(recipe, `${plural(board.count, 'member')} · ${board.rules}`),
      table(['Rank.number.tight.muted', 'Member.mono', 'Score.number'],
        board.standings.map(each => [count(each.rank), each.member, each.score.toLocaleString('en-US', {maximumFractionDigits: 20})]),
        'Nobody is on the board.'),
      pager(trail, board.next, show));
  }

  show();
}

export async function retentionView(card, recipe) {
  const {activeToday, cohorts} = await get('retention', recipe);
  const cell = ({size, active}, later) => {
    if (!size || later >= active.length) return el('td');
    const heat = el('td.heat', {title: `${count(active[later])} of ${count(size)}`}, percent(active[later] / size, 0));
    heat.style.setProperty('--share', active[later] / size);
    return heat;
  };
  const days = cohorts.map((_, i) => i).slice(1);
  const sinceFirstUser = cohorts.slice(Math.max(0, cohorts.findIndex(cohort => cohort.size)));
  fill(card, heading(recipe, `${count(activeToday)} active today · the share of each day's new users who came back so many days later`),
    table(['First active.tight', 'Users.number', ...days.map(later => `+${later}.heat`)],
      sinceFirstUser.map(cohort => [cohort.day, count(cohort.size), ...days.map(later => cell(cohort, later))])));
}
