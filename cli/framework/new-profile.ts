import { freeProfileName, profileNameFor, reserveProfile } from '../../sdk/config/new-profile.js';
import { type Profile, chosenProfile, listProfiles } from '../../sdk/config/profiles.js';
import { quoted } from '../output/format.js';
import type { Context } from './context.js';

export const forceFlag = [
  '--force',
  "replace the profile that --profile names, and lose that one's token",
] as const;

/** The profile that was asked for; else `default` for the first, and one named after the identity for a later one. */
export function reserveFor({ globals }: Context, identityName: string, overwrite?: boolean) {
  const profile =
    globals.profile ??
    (process.env.TM_PROFILE ||
      (listProfiles().length === 0 ? 'default' : freeProfileName(profileNameFor(identityName))));
  const keep = reserveProfile(profile, { overwrite });
  return {
    profile,
    /** Returns how a command that uses it begins. */
    write: (content: Profile): string => {
      keep(content);
      return chosenProfile() === profile ? 'tm' : `tm --profile ${quoted(profile)}`;
    },
  };
}
