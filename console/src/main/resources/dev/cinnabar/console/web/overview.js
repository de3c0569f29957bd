// Live charts, the busiest commands and the slow log. A rate is the change between two readings.
import {get, poll, scope} from './api.js';
import {chart, POINTS} from './chart.js';
import {card, el, fill, table} from './dom.js';
import {bytes, clock, count, micros, percent, plural, span} from './format.js';

const BUSIEST = 6;

const sum = (items, figure) => items.reduce((total, item) => total + figure(item), 0);
const ratio = (part, whole) => whole > 0 ? part / whole : null;

/** What has happened since the reading before, on the nodes that are in both. */
function change(before, now) {
  const commands = new Map();
  const result = {seconds: before ? (now.at - before.at) / 1000 : 0, commands, hits: 0, misses: 0};
  for (const node of now.nodes) {
    const old = before?.nodes.find(each => each.name === node.name);
    if (!old) continue;
    // A restart or CONFIG RESETSTAT makes the counters fall.
    const rise = (to, from = 0) => to >= from ? to - from : to;
    result.hits += rise(node.hits, old.hits);
    result.misses += rise(node.misses, old.misses);
    for (const [name, usage] of Object.entries(node.commands)) {
      const total = commands.get(name) ?? {name, calls: 0, micros: 0};
      total.calls += rise(usage.calls, old.commands[name]?.calls);
      total.micros += rise(usage.micros, old.commands[name]?.micros);
      commands.set(name, total);
    }
  }
  return {...result, commands: [...commands.values()].filter(each => each.calls > 0)};
}

const calls = ({commands}) => sum(commands, each => each.calls);
const keys = node => sum(Object.values(node.keysByDatabase), n => n);

const FIGURES = [
  ['Commands', count, (nodes, delta) => ratio(calls(delta), delta.seconds), () => 'a second'],
  ['Latency', micros, (nodes, delta) => ratio(sum(delta.commands, each => each.micros), calls(delta)), () => 'mean time in a command'],
  ['Memory', bytes, nodes => sum(nodes, node => node.memory),
    nodes => nodes.every(node => node.memoryLimit) ? `of ${bytes(sum(nodes, node => node.memoryLimit))}` : 'no limit'],
  ['Hit rate', percent, (nodes, delta) => ratio(delta.hits, delta.hits + delta.misses), () => 'of reads find their key'],
  ['Clients', count, nodes => sum(nodes, node => node.clients), () => 'connected'],
  ['Keys', count, nodes => sum(nodes, keys), databases],
];

function databases(nodes) {
  const numbers = [...new Set(nodes.flatMap(node => Object.keys(node.keysByDatabase)))];
  return numbers.some(number => number !== '0') && `in database ${numbers.join(', ')}`;
}

const history = FIGURES.map(() => []);
let previous;

export function overviewPage(main) {
  const charts = FIGURES.map(([title, format]) => chart(title, format));
  const [identity, problems, busiest, slow, primaries] = ['span.muted', 'p.failed', 'div', 'div', 'div'].map(tag => el(tag));
  fill(main,
    el('div.row', el('h1', 'Overview'), identity, problems),
    el('div.charts', charts.map(each => each.element)),
    el('div.pair', card('Busiest commands', busiest), card('Slow log', slow)),
    scope.nodes.length > 1 && card('Primaries', primaries));

  poll(1000, async () => {
    const reading = {...await get('overview'), at: performance.now()};
    const {nodes} = reading;
    const delta = change(previous, reading);
    previous = reading;
    FIGURES.forEach(([, , figure, remark], i) => {
      history[i] = [...history[i], nodes.length ? figure(nodes, delta) : null].slice(-POINTS);
      charts[i].draw(history[i], remark(nodes));
    });
    fill(identity, nodes.length > 0 && [nodes[0].product,
      nodes.length > 1 ? ` · ${plural(nodes.length, 'primary node')}` : ` · up for ${span(nodes[0].uptimeSeconds * 1000)}`]);
    fill(problems, reading.problems.join(' '));
    fill(busiest, commandTable(delta));
    showIfChanged(slow, slowTable(reading.slowLog));
    fill(primaries, nodeTable(nodes));
  });
}

/** Text that is replaced every second could not be selected. */
function showIfChanged(element, content) {
  if (element.textContent !== content.textContent) fill(element, content);
}

function commandTable({commands, seconds}) {
  return table(['Command.mono', 'Calls a second.number', 'Each.number', 'Share of time.number'],
    commands.sort((a, b) => b.micros - a.micros).slice(0, BUSIEST).map(each => [
      each.name.toUpperCase().replace('|', ' '), count(each.calls / seconds), micros(each.micros / each.calls),
      percent(ratio(each.micros, sum(commands, all => all.micros)) ?? 0)]),
    'Measuring…');
}

function slowTable(log) {
  const several = scope.nodes.length > 1;
  return table(['When.tight.muted', 'Took.number.tight', 'Command.mono', several ? 'Primary.tight.muted' : 'Client.tight.muted'],
    log.map(each => [clock(each.at), micros(each.micros), `${each.name} ${each.arguments}`, several ? each.node : each.client]),
    'No command has been slow.');
}

function nodeTable(nodes) {
  return table(['Address.mono', 'Version', 'Up for.number', 'Keys.number', 'Memory.number', 'Clients.number'],
    nodes.map(node => [node.name, node.product, span(node.uptimeSeconds * 1000), count(keys(node)), bytes(node.memory), count(node.clients)]));
}
