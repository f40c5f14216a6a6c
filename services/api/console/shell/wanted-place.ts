// A link to a place may be opened before the sign-in, whose own link then often opens in another tab.
import { partsOf } from '../../../../shared/contract/console-places.js';
import { stored } from '../data/stored.js';

const wanted = stored<{ place: string; until: number }>('localStorage', 'wanted-place');
const keptMs = 15 * 60_000;

export function noteWantedPlace(): void {
  if (partsOf(location.hash).length > 1) wanted.write({ place: location.hash, until: Date.now() + keptMs });
}

export function goToWantedPlace(): void {
  const { place, until = 0 } = wanted.read() ?? {};
  wanted.write(undefined);
  if (until > Date.now()) history.replaceState(null, '', place);
}
