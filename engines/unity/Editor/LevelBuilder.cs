using System.Collections.Generic;
using System.Linq;
using Terrajam.Reading;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Terrajam
{
    /// <summary>Puts a level together in a hidden scene, and saves it as one prefab.</summary>
    sealed class LevelBuilder
    {
        public const string PrefabName = "Level.prefab";

        readonly Level level;
        readonly Scene scene;
        readonly BuiltAssets assets;
        readonly PrefabMap prefabs;
        readonly UniqueNames names = new UniqueNames();
        readonly SortedSet<string> missingModels = new SortedSet<string>();
        readonly Dictionary<string, GameObject> treePrefabs = new Dictionary<string, GameObject>();
        readonly Dictionary<string, Material> tintedMaterials = new Dictionary<string, Material>();

        LevelBuilder(Level level, Scene scene)
        {
            this.level = level;
            this.scene = scene;
            assets = new BuiltAssets(level);
            prefabs = PrefabMap.Of(level);
        }

        /// <summary>Returns the models that Unity could not read, which are left out.</summary>
        public static ICollection<string> Build(Level level)
        {
            var scene = EditorSceneManager.NewPreviewScene();
            try
            {
                var builder = new LevelBuilder(level, scene);
                builder.SaveLevel();
                return builder.missingModels;
            }
            finally
            {
                EditorSceneManager.ClosePreviewScene(scene);
            }
        }

        public static Vector3 VectorOf(float[] xyz) => new Vector3(xyz[0], xyz[1], xyz[2]);

        static Quaternion RotationOf(float[] xyzw) => new Quaternion(xyzw[0], xyzw[1], xyzw[2], xyzw[3]);

        public static Color ColorOf(string color)
        {
            var channels = Placing.Channels(color);
            return new Color(channels[0], channels[1], channels[2]);
        }

        void SaveLevel()
        {
            var description = level.Description;
            var root = Empty("Level", null);
            var trees = AddObjects(Empty("Objects", root));
            var terrains = new TerrainBuilder(level, assets);
            foreach (var tile in level.Tiles)
            {
                var own = trees.Where(tree => tree.tile == tile).ToLookup(tree => TreePrefab(tree.source));
                Adopt(terrains.Build(tile, own), root);
            }
            var markers = Empty("Markers", root);
            foreach (var marker in description.markers) AddMarker(marker, markers);
            var water = Empty("Water", root);
            foreach (var body in description.water.Append(description.seaModel).Where(body => body != null))
            {
                var holder = Empty(System.IO.Path.GetFileNameWithoutExtension(body.mesh), water);
                holder.transform.localRotation = RotationOf(body.rotation);
                Instantiate(Model(body.mesh), holder);
            }
            PrefabUtility.SaveAsPrefabAsset(root, assets.Use(PrefabName));
            assets.RemoveUnused();
        }

        GameObject Adopt(GameObject thing, GameObject parent)
        {
            SceneManager.MoveGameObjectToScene(thing, scene);
            if (parent != null) thing.transform.SetParent(parent.transform, false);
            return thing;
        }

        GameObject Empty(string name, GameObject parent) => Adopt(new GameObject(names.For(name)), parent);

        /// <summary>The instance goes under a holder, and so keeps the rotation and scale of its prefab's root.</summary>
        static void Instantiate(GameObject prefab, GameObject holder)
        {
            if (prefab != null) PrefabUtility.InstantiatePrefab(prefab, holder.transform);
        }

        GameObject Holder(Placed thing, string name, GameObject parent)
        {
            var holder = Empty(name, parent);
            holder.transform.localPosition = VectorOf(thing.position);
            holder.transform.localRotation = RotationOf(thing.rotation);
            return holder;
        }

        /// <summary>A GLB as the project's glTF importer delivers it, or null if there is none.</summary>
        GameObject Model(string file)
        {
            var model = AssetDatabase.LoadAssetAtPath<GameObject>(level.PathOf(file));
            if (model == null) missingModels.Add(file);
            return model;
        }

        void AddMarker(PlacedMarker placed, GameObject parent)
        {
            var holder = Holder(placed, placed.name == "" ? "Marker" : placed.name, parent);
            var marker = holder.AddComponent<Marker>();
            marker.markerName = placed.name;
            marker.properties = placed.properties
                .Select(pair => new Marker.Property { key = pair.Key, value = Placing.Spell(pair.Value) }).ToArray();
            Instantiate(prefabs.Find(placed.name), holder);
        }

        /// <summary>Returns those that are left for the terrains to draw.</summary>
        List<TerrainTree> AddObjects(GameObject parent)
        {
            var trees = new List<TerrainTree>();
            foreach (var thing in level.Description.objects)
            {
                var tree = Placing.AsTree(level, thing);
                var mapped = prefabs.Find(Placing.NamesOf(thing));
                // A terrain turns only trees with levels of detail, and runs no scripts on them.
                var isTree = tree.HasValue && (mapped == null || mapped.GetComponent<LODGroup>() != null);
                if (!isTree) AddObject(thing, mapped, parent);
                else if (TreePrefab(thing) != null) trees.Add(tree.Value);
            }
            return trees;
        }

        void AddObject(PlacedObject thing, GameObject mapped, GameObject parent)
        {
            var holder = Holder(thing, Placing.NamesOf(thing)[0], parent);
            holder.transform.localScale = VectorOf(thing.scale);
            Instantiate(mapped != null ? mapped : Model(thing.model), holder);
            // Your own prefab brings its own materials and colliders.
            if (mapped != null) return;
            if (thing.color != Placing.Untinted) Tint(holder, thing);
            if (!Placing.StopsWalkers(thing)) return;
            if (Placing.IsBuiltInTree(thing))
                AddCapsule(holder, Placing.TrunkRadius, Placing.TrunkHeight);
            else
                foreach (var part in holder.GetComponentsInChildren<MeshFilter>())
                    part.gameObject.AddComponent<MeshCollider>().sharedMesh = part.sharedMesh;
        }

        static void AddCapsule(GameObject thing, float radius, float height)
        {
            var capsule = thing.AddComponent<CapsuleCollider>();
            capsule.radius = radius;
            capsule.height = height;
            capsule.center = new Vector3(0, height / 2, 0);
        }

        void Tint(GameObject holder, PlacedObject thing)
        {
            var slot = 0;
            var stem = $"{Placing.ModelName(thing)}_{thing.color.Substring(1)}";
            foreach (var renderer in holder.GetComponentsInChildren<Renderer>())
            {
                renderer.sharedMaterials = renderer.sharedMaterials
                    .Select(plain => Tinted(plain, thing.color, $"{stem}_{slot++}.mat")).ToArray();
                PrefabUtility.RecordPrefabInstancePropertyModifications(renderer);
            }
        }

        Material Tinted(Material plain, string color, string file)
        {
            if (plain == null) return null;
            if (tintedMaterials.TryGetValue(file, out var known)) return known;
            var material = assets.LoadOrCreate(file, () => new Material(plain));
            material.shader = plain.shader;
            material.CopyPropertiesFromMaterial(plain);
            material.color = plain.color * ColorOf(color);
            BuiltAssets.Save(material);
            return tintedMaterials[file] = material;
        }

        /// <summary>Null if the model is missing.</summary>
        GameObject TreePrefab(PlacedObject thing)
        {
            if (treePrefabs.TryGetValue(thing.model, out var known)) return known;
            var mapped = prefabs.Find(Placing.ModelName(thing));
            return treePrefabs[thing.model] = mapped != null ? mapped : SaveTreePrefab(thing);
        }

        /// <summary>The model under an LODGroup, with a capsule, which is the only collider that a terrain's trees have.</summary>
        GameObject SaveTreePrefab(PlacedObject thing)
        {
            const float SmallestOnScreen = 0.005f;
            var model = Model(thing.model);
            if (model == null) return null;
            var name = $"Tree_{Placing.ModelName(thing)}";
            var tree = Empty(name, null);
            Instantiate(model, tree);
            var renderers = tree.GetComponentsInChildren<Renderer>();
            var group = tree.AddComponent<LODGroup>();
            group.SetLODs(new[] { new LOD(SmallestOnScreen, renderers) });
            group.RecalculateBounds();
            if (Placing.StopsWalkers(thing) && renderers.Length > 0)
            {
                var height = renderers.Max(renderer => renderer.bounds.max.y);
                var width = renderers.Max(renderer => renderer.bounds.size.x);
                var isTall = Placing.IsBuiltInTree(thing) || height > width;
                AddCapsule(tree, isTall ? Placing.TrunkRadius : Mathf.Min(width, height) / 2, height);
            }
            return PrefabUtility.SaveAsPrefabAsset(tree, assets.Use($"{name}.prefab"));
        }
    }
}
