/** The gallery's sections, in order. */
export const groups = ['yours', 'hack', 'lessons', 'art', 'tools'] as const;
export type Group = (typeof groups)[number];
