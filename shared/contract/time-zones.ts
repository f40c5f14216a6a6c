// The system takes "BST" for Bangladesh and "EST" for a place with no summer time, which nobody means.

/** Short names whose one meaning is also the system's. */
const plainNames = new Set(['UTC', 'UCT', 'GMT', 'CET', 'EET', 'MET', 'WET', 'HST', 'PRC', 'ROC', 'ROK']);

const likelyPlaces: Record<string, string> = {
  BST: 'Europe/London',
  CST: 'America/Chicago',
  EST: 'America/New_York',
  IST: 'Asia/Kolkata',
  JST: 'Asia/Tokyo',
  MST: 'America/Denver',
  PST: 'America/Los_Angeles',
};

/** What is wrong with a zone that the system knows, if anything. */
export function doubtAboutZone(timeZone: string): string | undefined {
  const name = timeZone.toUpperCase();
  if (!/^[A-Z]{3}$/.test(name) || plainNames.has(name)) return undefined;
  const taken = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  return `"${timeZone}" is an abbreviation, which is read as ${taken}. Name the place, such as ${likelyPlaces[name] ?? taken}`;
}
