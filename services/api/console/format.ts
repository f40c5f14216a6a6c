// Figures and times for people. Times follow the browser's language and zone.
const whole = new Intl.NumberFormat('en');
const short = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const cents = new Intl.NumberFormat('en', {
  style: 'currency',
  currency: 'USD',
  trailingZeroDisplay: 'stripIfInteger',
});
const fractions = new Intl.NumberFormat('en', {
  style: 'currency',
  currency: 'USD',
  maximumSignificantDigits: 2,
});
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const monthDay = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });
const fullDay = new Intl.DateTimeFormat(undefined, { dateStyle: 'full' });

type Time = string | number;

export const figure = (value: number) => whole.format(value);
export const shortFigure = (value: number) => short.format(value);
export const dollars = (value: number) => (value > 0 && value < 0.01 ? fractions : cents).format(value);

export const sameDay = (one: Time, other: Time) =>
  new Date(one).toDateString() === new Date(other).toDateString();

export const clockTime = (time: Time) => clock.format(new Date(time));
export const dayName = (time: Time) => (sameDay(time, Date.now()) ? 'Today' : fullDay.format(new Date(time)));

/** The time if it is today's, else the day. */
export const timeOrDay = (time: Time) =>
  sameDay(time, Date.now()) ? clockTime(time) : monthDay.format(new Date(time));

/** The time, with the day unless that is today. */
export const moment = (time: Time) =>
  sameDay(time, Date.now()) ? clockTime(time) : `${timeOrDay(time)}, ${clockTime(time)}`;

/** An identity's number in groups, as every command also takes it. */
export const spaced = (number: string) => number.replace(/^(\d{3})(\d{3})/, '$1 $2 ');

/** A name from the wire, such as `dead_letter`, or a clause, with a capital. */
export const capitalized = (words: string) =>
  words.charAt(0).toUpperCase() + words.slice(1).replaceAll('_', ' ');

const utcMonthDay = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });

/** A day as budgets count it. */
export const utcDay = (day: string) => utcMonthDay.format(new Date(day));

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (ms < 9950) return `${(ms / 1000).toFixed(1)} s`;
  if (minutes === 0) return `${seconds} s`;
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
