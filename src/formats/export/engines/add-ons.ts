import { type Companions, contentsOf, type ExportJob, packedNames } from './preset.js';

/** What both of Godot's add-ons get: the contents with collision hints, and the layers with their channels packed. */
export async function addOnCompanions({ frame }: ExportJob): Promise<Companions> {
  const { textures } = frame.scene;
  const { files, description } = await contentsOf(frame, true);
  const { packedTextureFiles } = await import('./packed-textures.js');
  return {
    files: [...files, ...(await packedTextureFiles(textures))],
    description: { ...description, packed: textures.map(packedNames) },
  };
}
