const CORE = ['base/', 'terrain/', 'objects/'];
/** What a dialog may know of the formats. Their readers and writers stay in a Worker. */
const FORMAT_OPTIONS = ['export-scene', 'files', 'export/options', 'import/options', 'read/heightmap'].map(
  (name) => `formats/${name}.ts`,
);

/** What each folder of src/ may import, among the project's own code. */
const layers = {
  base: [],
  terrain: ['base/'],
  objects: ['base/', 'terrain/'],
  doc: CORE,
  formats: CORE,
  signaling: ['base/'],
  storage: ['base/', 'doc/'],
  room: ['base/', 'terrain/space', 'doc/', 'signaling/protocol', 'signaling/mailbox/protocol'],
  engine: [...CORE, 'doc/'],
  exchange: [...CORE, 'doc/', 'engine/', 'formats/'],
  editor: [...CORE, 'doc/', 'engine/', 'room/', 'exchange/', ...FORMAT_OPTIONS],
  render: CORE,
  ui: [...CORE, 'editor/', ...FORMAT_OPTIONS],
  game: [],
  library: [...CORE, 'doc/', 'engine/', 'exchange/', 'formats/'],
  cli: [...CORE, 'doc/', 'engine/', 'exchange/', 'formats/', 'editor/', 'room/', 'signaling/', 'game/'],
};

export default {
  forbidden: [
    ...Object.entries(layers).map(([layer, allowed]) => ({
      name: `${layer}-layer`,
      severity: 'error',
      from: { path: `^src/${layer}/` },
      to: { path: '^src/', pathNot: [`${layer}/`, ...allowed].map((prefix) => `^src/${prefix}`) },
    })),
    {
      name: 'terrain-is-plain',
      severity: 'error',
      from: { path: '^src/(base|terrain|objects)/' },
      to: { path: 'node_modules/(yjs|y-|lit|@babylonjs)' },
    },
    {
      name: 'node-only-in-cli-and-server',
      severity: 'error',
      from: { path: '^src/', pathNot: '^src/(cli|signaling)/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};
