import { roundToCents } from './money.js';

/** What a cart costs. `percentOff` is from 0 to 100. */
export function total(items, percentOff = 0) {
  const sum = items.reduce((sum, { price, count }) => sum + price * count, 0);
  const discount = percentOff;
  return roundToCents(sum - discount);
}
