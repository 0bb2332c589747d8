using System.IO;
using System.Linq;
using Terrajam.Reading;
using UnityEditor;
using UnityEngine;

namespace Terrajam
{
    /// <summary>Makes a level's terrains. It names no shader: Unity gives each the material of the render pipeline.</summary>
    sealed class TerrainBuilder
    {
        readonly Level level;
        readonly BuiltAssets assets;
        readonly TerrainLayer[] layers;

        public TerrainBuilder(Level level, BuiltAssets assets)
        {
            this.level = level;
            this.assets = assets;
            layers = level.Description.layers.Select(BuildLayer).ToArray();
        }

        /// <summary>`trees` holds this tile's trees by their prefab.</summary>
        public GameObject Build(Tile tile, ILookup<GameObject, TerrainTree> trees)
        {
            var name = Path.GetFileNameWithoutExtension(tile.heightmap).Replace("heightmap", "Terrain");
            // The data must be an asset before it is painted, or its splat maps are not saved with it.
            var data = assets.LoadOrCreate($"{name}.asset", () => new TerrainData());
            var heights = level.Heights(tile);
            // A new resolution changes the size, so it comes first.
            if (data.heightmapResolution != level.Cells + 1) data.heightmapResolution = level.Cells + 1;
            data.size = new Vector3(level.Side, level.HeightRange, level.Side);
            data.SetHeights(0, 0, heights);
            data.SetHoles(0, 0, level.Ground(tile));
            if (data.alphamapResolution != level.Cells) data.alphamapResolution = level.Cells;
            data.terrainLayers = layers;
            level.ForEachBandOfWeights(tile, (row, weights) => data.SetAlphamaps(0, row, weights));
            Plant(data, trees);
            BuiltAssets.Save(data);

            var terrain = Terrain.CreateTerrainGameObject(data);
            terrain.name = name;
            terrain.transform.localPosition = LevelBuilder.VectorOf(tile.position);
            terrain.GetComponent<Terrain>().allowAutoConnect = true;
            return terrain;
        }

        static void Plant(TerrainData data, ILookup<GameObject, TerrainTree> trees)
        {
            // No tree may refer to a prototype while the list changes.
            data.SetTreeInstances(new TreeInstance[0], false);
            data.treePrototypes = trees.Select(kind => new TreePrototype { prefab = kind.Key }).ToArray();
            var instances = trees.SelectMany((kind, index) => kind.Select(tree => new TreeInstance
            {
                prototypeIndex = index,
                position = new Vector3(tree.x, tree.y, tree.z),
                rotation = tree.turn,
                widthScale = tree.source.scale[0],
                heightScale = tree.source.scale[1],
                color = Color.white,
                lightmapColor = Color.white,
            }));
            data.SetTreeInstances(instances.ToArray(), false);
        }

        /// <summary>Whatever else you set on a layer, such as its smoothness, is kept.</summary>
        TerrainLayer BuildLayer(Layer layer)
        {
            var name = Path.GetFileNameWithoutExtension(layer.textures["color"]).Replace("_color", "");
            var built = assets.LoadOrCreate($"{name}.terrainlayer", () => new TerrainLayer());
            built.diffuseTexture = AssetDatabase.LoadAssetAtPath<Texture2D>(TintedPicture(layer, name));
            built.normalMapTexture = layer.textures.TryGetValue("normal", out var file) ? NormalMap(file) : null;
            built.tileSize = new Vector2(layer.size, layer.size);
            BuiltAssets.Save(built);
            return built;
        }

        Texture2D NormalMap(string file)
        {
            var path = level.PathOf(file);
            var importer = AssetImporter.GetAtPath(path) as TextureImporter;
            if (importer == null) throw new FileNotFoundException($"{file} is missing. Export again.");
            if (importer.textureType != TextureImporterType.NormalMap)
            {
                importer.textureType = TextureImporterType.NormalMap;
                importer.SaveAndReimport();
            }
            return AssetDatabase.LoadAssetAtPath<Texture2D>(path);
        }

        /// <summary>The path of the layer's colour picture. The built-in pipeline cannot tint a layer, so a copy is tinted.</summary>
        string TintedPicture(Layer layer, string name)
        {
            var file = layer.textures["color"];
            if (layer.tint == Placing.Untinted) return level.PathOf(file);
            var path = assets.Use($"{name}_{layer.tint.Substring(1)}_{level.HashOf(file)}.png");
            if (File.Exists(path)) return path;

            var plain = new Texture2D(1, 1);
            plain.LoadImage(File.ReadAllBytes(level.PathOf(file)));
            // It has no alpha, which a terrain would take for smoothness.
            var tinted = new Texture2D(plain.width, plain.height, TextureFormat.RGB24, false);
            var tint = LevelBuilder.ColorOf(layer.tint);
            tinted.SetPixels(System.Array.ConvertAll(plain.GetPixels(), texel => texel * tint));
            File.WriteAllBytes(path, tinted.EncodeToPNG());
            Object.DestroyImmediate(plain);
            Object.DestroyImmediate(tinted);
            AssetDatabase.ImportAsset(path);
            return path;
        }
    }
}
