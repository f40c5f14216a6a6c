/** What the worker tells the first program in the sandbox. */
export interface Plan {
  /** Each is made a link, or a copy, or with neither is removed. */
  homeFiles: { path: string; link?: string; copy?: string }[];
  /** Made read-only after that. */
  sealed?: string;
  /** A port of the sandbox's loopback, and the socket that it leads to. */
  ports: [number, string][];
  descriptors: number[];
}

/** Where the sandbox has what is its own. */
export const inside = { home: '/tm/home', given: '/tm/given', login: '/tm/login' };
