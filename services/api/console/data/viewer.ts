import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Input, Output } from '../../../../shared/contract/endpoints.js';
import { hasCode } from '../../../../shared/contract/errors.js';
import { limits } from '../../../../shared/contract/limits.js';
import { type EndpointName, routes } from '../../../../shared/contract/routes.js';
import type { Identity } from '../../../../shared/contract/schemas/identities.js';
import { Followed } from './followed.js';
import { request } from './request.js';
import type { SignIn } from './sign-in.js';

type ListName = 'rooms.list' | 'contacts.list' | 'projects.list' | 'changes.list';

/** Whoever is signed in, and the API as their token sees it. */
export class Viewer {
  readonly me: Identity;
  readonly followed = new Followed();
  readonly #listeners = new Set<() => void>();
  #showRefusal?: (error: unknown) => void;

  constructor(
    readonly signIn: SignIn,
    /** The token is no longer good. */
    readonly onRefused: () => void,
  ) {
    this.me = signIn.identity;
  }

  async call<Name extends EndpointName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    try {
      return await request(name, input, this.signIn.token);
    } catch (error) {
      if (hasCode(error, 'unauthenticated')) this.onRefused();
      throw error;
    }
  }

  /** Every page of a list. */
  async all<Name extends ListName>(name: Name): Promise<Output<Name>> {
    const items: Output<ListName>[number][] = [];
    for (;;) {
      const page = await this.call<ListName>(name, { after: items.at(-1)?.id });
      items.push(...page);
      if (page.length < limits.pageItems) return items as Output<Name>;
    }
  }

  may(name: EndpointName): boolean {
    const { needs } = routes[name];
    return needs === 'public' || needs.every((scope) => this.signIn.scopes.includes(scope));
  }

  /** Has everything on the page read itself again. */
  readonly refresh = (): void => this.#listeners.forEach((listener) => listener());

  onRefresh(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Has the page say why an action failed or, with no error, say so no longer. */
  report(error: unknown): void {
    this.#showRefusal?.(error);
  }

  onReport(show: (error: unknown) => void): () => void {
    this.#showRefusal = show;
    return () => (this.#showRefusal = undefined);
  }
}

export const ViewerContext = createContext<Viewer | undefined>(undefined);

export function useViewer(): Viewer {
  return useContext(ViewerContext) as Viewer;
}
