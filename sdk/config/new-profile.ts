// Profiles that come and go with an identity.
import { existsSync, rmSync } from 'node:fs';
import {
  type Profile,
  defaultProfile,
  listProfiles,
  prepareProfileFolder,
  profileExists,
  profilePath,
  readProfile,
  setDefaultProfile,
  writeProfile,
} from './profiles.js';

/** A profile's name made of any other name. */
export function profileNameFor(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['profile'];
  return [...words.join('-')].slice(0, 60).join('');
}

/** That name, or the first free one like it. */
export function freeProfileName(name: string): string {
  const taken = new Set(listProfiles());
  let free = name;
  for (let count = 2; taken.has(free); count++) free = `${name}-${count}`;
  return free;
}

/**
 * Fails now if the profile could not be written, so that no token is issued only to be lost. Returns
 * what writes it, after which a plain `tm` still acts as whom it did.
 */
export function reserveProfile(name: string, { overwrite = false } = {}): (profile: Profile) => void {
  if (existsSync(profilePath(name)) && !overwrite) throw profileExists(name);
  prepareProfileFolder();
  return (profile) => {
    const before = defaultProfile();
    const hadDefault = existsSync(profilePath(before));
    writeProfile(name, profile, { overwrite });
    if (hadDefault && defaultProfile() !== before) setDefaultProfile(before);
  };
}

/** For an identity that has been deleted. Returns their names. */
export function removeProfilesOf(identityId: string): string[] {
  const names = listProfiles().filter((name) => {
    try {
      return readProfile(name).identity.id === identityId;
    } catch {
      // A damaged one may be anybody's.
      return false;
    }
  });
  for (const name of names) rmSync(profilePath(name), { force: true });
  return names;
}
