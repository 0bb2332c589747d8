using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Terrajam.Reading
{
    /// <summary>A scattered object as a tree of one terrain.</summary>
    public struct TerrainTree
    {
        public PlacedObject source;
        public Tile tile;

        /// <summary>Each from 0 to 1 across the terrain's box.</summary>
        public float x, y, z;

        /// <summary>Radians about Y.</summary>
        public float turn;
    }

    /// <summary>Decides what becomes of a level's objects and markers.</summary>
    public static class Placing
    {
        public const string Untinted = "#ffffff";

        /// <summary>As in Terrajam, where a walker passes under a tree's crown.</summary>
        public const float TrunkRadius = 0.25f, TrunkHeight = 4;

        static readonly string[] BuiltInTrees = { "pine", "oak", "birch", "palm" };

        /// <summary>The built-in models that need mesh colliders, which a terrain's trees cannot have.</summary>
        static readonly string[] BuiltInSolids = { "rock", "boulder", "box", "ramp", "cylinder" };

        public static string ModelName(PlacedObject thing) => Path.GetFileNameWithoutExtension(thing.model);

        public static bool IsBuiltInTree(PlacedObject thing) => BuiltInTrees.Contains(ModelName(thing));

        public static bool StopsWalkers(PlacedObject thing) => thing.solid && ModelName(thing) != "bush";

        /// <summary>The names that may map an object to a prefab. Its own comes before its model's.</summary>
        public static string[] NamesOf(PlacedObject thing) =>
            string.IsNullOrEmpty(thing.name) ? new[] { ModelName(thing) } : new[] { thing.name, ModelName(thing) };

        /// <summary>The names of all models and markers, once each.</summary>
        public static IEnumerable<string> NamesIn(Description level) =>
            level.objects.Select(ModelName).Concat(level.markers.Select(marker => marker.name))
                .Where(name => name != "").Distinct().OrderBy(name => name, StringComparer.Ordinal);

        /// <summary>Null for an object that has to be a GameObject of its own.</summary>
        public static TerrainTree? AsTree(Level level, PlacedObject thing)
        {
            // A terrain can neither lean nor tint its trees.
            var isPlain = thing.rotation[0] == 0 && thing.rotation[2] == 0 && thing.color == Untinted;
            if (!thing.scattered || !isPlain || BuiltInSolids.Contains(ModelName(thing))) return null;
            foreach (var tile in level.Tiles)
            {
                var x = (thing.position[0] - tile.position[0]) / level.Side;
                var y = (thing.position[1] - tile.position[1]) / level.HeightRange;
                var z = (thing.position[2] - tile.position[2]) / level.Side;
                if (x < 0 || x > 1 || z < 0 || z > 1) continue;
                var turn = 2 * Math.Atan2(thing.rotation[1], thing.rotation[3]);
                if (turn < 0) turn += 2 * Math.PI;
                return new TerrainTree { source = thing, tile = tile, x = x, y = y, z = z, turn = (float)turn };
            }
            return null;
        }

        /// <summary>A property's value as JSON spells it, whatever the computer's language.</summary>
        public static string Spell(object value) =>
            value is bool ? ((bool)value ? "true" : "false") : Convert.ToString(value, CultureInfo.InvariantCulture);

        /// <summary>Red, green and blue from 0 to 1.</summary>
        public static float[] Channels(string color) =>
            new[] { 1, 3, 5 }.Select(at => Convert.ToInt32(color.Substring(at, 2), 16) / 255f).ToArray();
    }

    /// <summary>
    /// Numbers each name that it has seen before. Unity matches a saved prefab's objects to the earlier ones by name,
    /// and so keeps a scene's references to them only while their names differ.
    /// </summary>
    public sealed class UniqueNames
    {
        readonly Dictionary<string, int> counts = new Dictionary<string, int>(StringComparer.OrdinalIgnoreCase);

        public string For(string name)
        {
            counts.TryGetValue(name, out var count);
            counts[name] = ++count;
            return count == 1 ? name : For($"{name} {count}");
        }
    }
}
