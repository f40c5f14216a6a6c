const paths = {
  conversations: 'M7 4h10a4 4 0 0 1 4 4v6a4 4 0 0 1-4 4H8l-5 3V8a4 4 0 0 1 4-4z',
  home: 'M4 11l8-7 8 7v8a1 1 0 0 1-1 1h-4v-6H9v6H5a1 1 0 0 1-1-1z',
  branch: 'M7 3v12M4 18a3 3 0 1 0 6 0 3 3 0 1 0-6 0M14 7a3 3 0 1 0 6 0 3 3 0 1 0-6 0M17 10c0 5-3 8-7 8',
  warning: 'M12 4 3 20h18zM12 10v4M12 17v.1',
  limits: 'M4 8h9M17 8h3M4 16h3M11 16h9M15 5v6M9 13v6',
  runtimes: 'M3 12h4l3-8 4 16 3-8h4',
  projects: 'm3 7 2 2 4-4M3 17l2 2 4-4M13 7h8M13 17h8',
  leave: 'M10 4H6a2 2 0 0 0-2 2v12a2 2 0 0 0 2 2h4M16 8l4 4-4 4M20 12H10',
  back: 'm15 5-7 7 7 7',
  plus: 'M12 5v14M5 12h14',
  check: 'm5 12.5 4.5 4.5L19 7.5',
  close: 'M6 6l12 12M18 6 6 18',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  pause: 'M9 5v14M15 5v14',
  play: 'M7 5v14l12-7z',
  retry: 'M4 4v5h5M4.5 9A8 8 0 1 1 4.5 15',
  next: 'm9 5 7 7-7 7',
  down: 'M12 5v14M6 13l6 6 6-6',
  search: 'M4 11a7 7 0 1 0 14 0 7 7 0 1 0-14 0M16 16l4 4',
  attach: 'm20 11-8 8a5 5 0 0 1-7-7l8.5-8.5a3.3 3.3 0 0 1 4.7 4.7L10 16.5a1.7 1.7 0 0 1-2.4-2.4L15 6.7',
  file: 'M14 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8zM14 3v5h5',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  link: 'M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1',
  erase: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  more: 'M5 12h.5M12 12h.5M19 12h.5',
  mention: 'M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M16 8v5a2.5 2.5 0 0 0 5 0v-1a9 9 0 1 0-4 7.5',
  reply: 'M9 5 4 10l5 5M4 10h9a7 7 0 0 1 7 7v2',
  send: 'M12 19V5M6 11l6-6 6 6',
};
export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
