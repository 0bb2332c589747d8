/** What each folder of src/ may import, among the project's own code. */
const layers = {
  terrain: [],
  doc: ['terrain/'],
  formats: ['terrain/'],
  signaling: [],
  room: ['doc/', 'signaling/protocol'],
  worker: ['doc/', 'formats/', 'terrain/'],
  editor: ['worker/', 'room/', 'doc/', 'terrain/'],
  render: ['terrain/'],
  ui: ['editor/', 'terrain/'],
  game: [],
  library: ['worker/', 'formats/', 'doc/', 'terrain/'],
  cli: ['terrain/', 'doc/', 'formats/', 'signaling/', 'room/', 'worker/', 'editor/', 'game/'],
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
      from: { path: '^src/terrain/' },
      to: { path: 'node_modules/(yjs|y-|lit|@babylonjs)' },
    },
    {
      name: 'node-only-in-cli-and-server',
      severity: 'error',
      from: { path: '^src/(terrain|doc|formats|room|worker|editor|render|ui|game|library|page)/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};
