// No index finds keys by name, so the server scans a short stretch for each request. This goes on
// from stretch to stretch, behind a button that shows how far it is, stops it and resumes it.
import {el, fill} from './dom.js';
import {count, plural} from './format.js';

const REST_MILLIS = 100;

/**
 * `read(from)` asks for a stretch and `take(answer)` keeps it, until `enough()` or the end.
 * Then `show(ended)` is called.
 */
export function scanner(read, take, enough, show) {
  const more = el('button.more', {type: 'button', onclick: () => busy ? wanted = false : go()});
  let next = '';
  let progress = '';
  let lookedAt = 0;
  let busy = false;
  let wanted = false;

  const goesOn = () => wanted && next !== null && !enough();

  async function go() {
    busy = wanted = true;
    try {
      while (goesOn()) {
        fill(more, progress ? `Searched ${progress}… Stop` : 'Searching…');
        const answer = await read(next);
        take(answer);
        next = answer.stretch.next;
        lookedAt += answer.stretch.lookedAt;
        progress = answer.total ? `${count(Math.min(lookedAt, answer.total))} of ${plural(answer.total, 'key')}` : plural(lookedAt, 'key');
        if (goesOn()) await new Promise(resume => setTimeout(resume, REST_MILLIS));
        wanted &&= more.offsetParent !== null;
      }
    } finally {
      busy = false;
      fill(more, progress ? `Search further (${progress} so far)` : 'Try again');
      show(next === null);
    }
  }

  return {more, go};
}
