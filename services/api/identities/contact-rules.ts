import { TmError } from '../../../shared/contract/errors.js';
import type { Contact, ContactAction } from '../../../shared/contract/schemas/identities.js';

/** How the caller and the other each see their pair. */
export interface Pair {
  mine: Contact['state'];
  theirs: Contact['state'];
}

export const accepted: Pair = { mine: 'accepted', theirs: 'accepted' };

/** A block is silent: a request to somebody who has blocked the caller looks as if it were still waiting. */
export function afterAction(action: ContactAction, pair: Pair, otherNumber: string): Pair {
  const { mine, theirs } = pair;
  const unlessBlocked = (state: Contact['state']) => (theirs === 'blocked' ? theirs : state);
  const noRequest = () =>
    new TmError(
      'contact_request_not_found',
      `${otherNumber} has not asked to be your contact. To ask them: tm contacts request ${otherNumber}`,
    );
  switch (action) {
    case 'request':
      if (mine === 'blocked')
        throw new TmError(
          'contact_blocked',
          `You have blocked ${otherNumber}. First run: tm contacts unblock ${otherNumber}`,
        );
      return mine === 'incoming' || mine === 'accepted'
        ? accepted
        : { mine: 'outgoing', theirs: unlessBlocked('incoming') };
    case 'accept':
      if (mine !== 'incoming' && mine !== 'accepted') throw noRequest();
      return accepted;
    case 'reject':
      if (mine !== 'incoming') throw noRequest();
      return { mine: 'none', theirs: 'none' };
    case 'remove':
      return mine === 'blocked' ? pair : { mine: 'none', theirs: unlessBlocked('none') };
    case 'block':
      return { mine: 'blocked', theirs: theirs === 'outgoing' ? theirs : unlessBlocked('none') };
    case 'unblock':
      return mine === 'blocked' ? { mine: theirs === 'outgoing' ? 'incoming' : 'none', theirs } : pair;
  }
}
