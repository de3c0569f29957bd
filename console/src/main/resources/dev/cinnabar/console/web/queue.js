// A queue's jobs by state, with what an operator may do to them.
import {latestOnly, post} from './api.js';
import {badge, el, pager, refill, table, tabs} from './dom.js';
import {clock, count} from './format.js';

const TIME_HEADINGS = {ready: 'Due since', delayed: 'Due at', running: 'Lease ends', dead: 'Died'};

export function queueView(card, recipe) {
  const read = latestOnly();

  async function show(state, trail = ['']) {
    const {paused, counts, jobs, next} = await read('jobs', {...recipe, state, from: trail.at(-1)});
    const action = (text, fields, question) => {
      const onclick = async () => {
        if (question && !confirm(question)) return;
        await post('jobs/act', {...recipe, ...fields});
        show(state, trail);
      };
      return el('button', {type: 'button', 'data-id': /^(Pause|Resume)$/.test(text) ? 'pause' : text, onclick}, text);
    };
    const row = job => [
      job.label, [job.payload, job.cause && el('div.failed', job.cause)], job.priority, job.attempts, job.time && clock(job.time),
      [state === 'dead' && action('Retry', {action: 'retry', id: job.id}),
        action('Delete', {action: 'delete', id: job.id}, `Delete the job ${job.label}?`)],
    ];
    refill(card,
      el('div.row', el('h2', recipe.name), paused && badge('paused'),
        el('div.row.end',
          state === 'dead' && counts.dead > 0 && action('Retry all', {action: 'retry-all'}, `Retry ${count(counts.dead)} dead letters?`),
          paused ? action('Resume', {action: 'resume'}) : action('Pause', {action: 'pause'}),
          el('button', {type: 'button', 'data-id': 'refresh', onclick: () => show(state, trail)}, 'Refresh'))),
      el('div.row.pager', tabs(Object.keys(TIME_HEADINGS).map(each =>
        [each, each[0].toUpperCase() + each.slice(1), el('b', count(counts[each]))]), state, show)),
      table(['Id.mono', 'Payload.mono', 'Priority.number', 'Failures.number', `${TIME_HEADINGS[state]}.tight.muted`, '.number.tight'],
        jobs.map(row), `No job is ${state}.`),
      pager(trail, next, to => show(state, to)));
  }

  show('ready');
}
