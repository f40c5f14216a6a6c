// How people name identities: by UUID, or by a 10-digit number with a Luhn check digit.
import { TmError } from './errors.js';

export function isUuid(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(text);
}

export function checkDigit(digits: string): string {
  const sum = [...digits].reverse().reduce((total, digit, position) => {
    const value = Number(digit) * (position % 2 === 0 ? 2 : 1);
    return total + (value > 9 ? value - 9 : value);
  }, 0);
  return String((10 - (sum % 10)) % 10);
}

const digitsOf = (text: string) => text.replace(/[\s\p{Pd}]/gu, '');

/** Whether the text was meant as a number, well formed or not. No name may look like this. */
export function looksLikeNumber(text: string): boolean {
  return !isUuid(text) && /^\d{5,}$/.test(digitsOf(text));
}

/** A lower-case UUID, or the ten digits of a number typed with any spaces and dashes. */
export function parseIdentityReference(text: string): string {
  if (isUuid(text)) return text.toLowerCase();
  const digits = digitsOf(text);
  const shown = JSON.stringify(text.slice(0, 40));
  if (!/^\d{10}$/.test(digits)) {
    throw new TmError(
      'invalid_number',
      `${shown} is not a 10-digit number. Its owner sees it with "tm whoami".`,
    );
  }
  if (checkDigit(digits.slice(0, 9)) !== digits[9]) {
    throw new TmError(
      'invalid_number',
      `${shown} is mistyped: its check digit does not match. Its owner sees it with "tm whoami".`,
    );
  }
  return digits;
}

/** A UUID or number as `parseIdentityReference` gives it, or else a name. */
export function parseRoomReference(text: string): string {
  return isUuid(text) || looksLikeNumber(text) ? parseIdentityReference(text) : text.trim();
}
