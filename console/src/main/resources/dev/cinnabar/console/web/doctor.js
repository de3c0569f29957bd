// The doctor's report, which grows while the server scans.
import {get, poll, post} from './api.js';
import {badge, bar, card, el, empty, fill, table} from './dom.js';
import {bytes, count, plural} from './format.js';
import {keyAddress} from './keys.js';

export async function doctorPage(main) {
  const action = el('button.primary.end', {type: 'button', onclick: async () => show(await post(running ? 'doctor/stop' : 'doctor/start'))});
  const state = el('span.muted', {role: 'status'});
  const body = el('div.stack');
  let running = false;

  function show(status) {
    const {report, failure} = status;
    running = status.running;
    fill(action, running ? 'Stop' : report ? 'Examine again' : 'Examine');
    fill(state, report && progress(report, running));
    fill(body,
      running && bar(report?.keysScanned ?? 0, report?.keysExpected),
      failure && el('p.failed', failure),
      report ? sections(report) : !running && el('section.card', empty(
        'The doctor looks for big keys, keys without a TTL, keys that expire together, risky settings and slow commands. '
        + 'It scans gently and changes nothing.')));
  }

  show(await get('doctor'));
  fill(main, el('div.row', el('h1', 'Doctor'), state, action), body);
  poll(400, async () => running && show(await get('doctor')));
}

function progress({complete, keysScanned, keysExpected}, running) {
  if (complete) return `Examined ${plural(keysScanned, 'key')}`;
  return `${running ? 'Scanned' : 'Stopped after'} ${count(keysScanned)} of ${plural(keysExpected, 'key')}`;
}

function sections(report) {
  return [
    card('Findings', report.findings.length ? report.findings.map(finding) : empty(report.complete ? 'Nothing to worry about.' : 'None so far.')),
    report.notChecked.length > 0 && card('Not checked', table(['Why'], report.notChecked.map(reason => [reason]))),
    el('div.pair', card('Memory by prefix', shares('Prefix', report.byPrefix)), card('Memory by type', shares('Type', report.byType))),
    report.bigKeys.length > 0 && card('Big keys', table(['Key.mono', 'Type', 'Length.number', 'Memory.number'],
      report.bigKeys.map(key => [el('a', {href: keyAddress(key.name)}, key.name), badge(key.type), count(key.length), bytes(key.memory)]))),
  ];
}

function finding({severity, title, evidence, advice}) {
  return el('article.finding', badge(severity.toLowerCase()), el('h3', title),
    el('ul.mono.muted', evidence.map(line => el('li', line))), el('p', advice));
}

function shares(heading, rows) {
  return table([`${heading}.mono`, 'Keys.number', 'Without TTL.number', 'Memory.number', ''],
    rows.map(row => [row.name, count(row.keys), count(row.keysWithoutTtl), bytes(row.memory), bar(row.memory, rows[0].memory)]),
    'No keys.');
}
