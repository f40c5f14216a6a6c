/** What the worker tells the first program in the sandbox. */
export interface Plan {
  /** For the real program alone. With `NODE_USE_ENV_PROXY`, the first would take twice as long to start. */
  nodeVariables: NodeJS.ProcessEnv;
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
