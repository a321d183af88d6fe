const SWATCHES = {
  stone: '#CFC6B4',
  chalk: '#F3EEE2',
  paving: '#A9A69E',
  cobble: '#8F8D88',
  brick: '#A8503A',
  darkBrick: '#934431',
  ochre: '#DDAA4F',
  darkOchre: '#CE9A42',
  blue: '#7A9FB8',
  darkBlue: '#6C91AB',
  rose: '#DBA08C',
  darkRose: '#CE917E',
  sand: '#E2D0A6',
  darkSand: '#D3BF92',
  slate: '#47546A',
  terracotta: '#C2623B',
  copper: '#5FA392',
  timber: '#63432E',
  grass: '#7C9E58',
  leaf: '#4E7D48',
  youngLeaf: '#93B356',
  gold: '#E5B93C',
  poppy: '#D8433A',
  ink: '#252A33',
  glass: '#A9D8EA',
};

const FIRST_CODE = 700;

/** LDraw colour codes by name. */
export const COLOR = Object.fromEntries(
  Object.keys(SWATCHES).map((name, i) => [name, FIRST_CODE + i]),
) as Record<keyof typeof SWATCHES, number>;

const darker = (hex: string): string =>
  hex.replace(/\w\w/g, (byte) =>
    Math.round(parseInt(byte, 16) * 0.55)
      .toString(16)
      .padStart(2, '0'),
  );

/** The lines that define them, so that a model needs no LDConfig.ldr. */
export const COLOR_DEFINITIONS = Object.entries(SWATCHES).map(
  ([name, value], i) =>
    `0 !COLOUR ${name} CODE ${FIRST_CODE + i} VALUE ${value} EDGE ${darker(value)}${name === 'glass' ? ' ALPHA 128' : ''}`,
);
