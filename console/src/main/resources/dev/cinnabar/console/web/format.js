// Numbers and times as people read them.

export const count = n => Math.round(n).toLocaleString('en-US');
export const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? '' : 's'}`;
export const percent = (share, digits = 1) => `${(share * 100).toFixed(digits)}%`;
export const clock = time => new Date(time).toLocaleString('sv-SE');

export function bytes(n) {
  const power = n < 1024 ? 0 : Math.floor(Math.log2(n) / 10);
  return power ? `${(n / 1024 ** power).toFixed(1)} ${' KMGTPE'[power]}B` : `${n} B`;
}

export function micros(n) {
  if (n < 1000) return `${n.toFixed(n < 100 ? 1 : 0)} µs`;
  return n < 1e6 ? `${(n / 1000).toFixed(1)} ms` : `${(n / 1e6).toFixed(1)} s`;
}

/** The two largest units, such as "3 h 20 min". */
export function span(millis) {
  const seconds = Math.ceil(millis / 1000);
  const parts = [[seconds / 86400, 'd'], [seconds / 3600 % 24, 'h'], [seconds / 60 % 60, 'min'], [seconds % 60, 's']];
  const first = parts.findIndex(([amount]) => amount >= 1);
  if (first < 0) return '0 s';
  return parts.slice(first, first + 2).filter(([amount]) => amount >= 1)
    .map(([amount, unit]) => `${Math.floor(amount)} ${unit}`).join(' ');
}
