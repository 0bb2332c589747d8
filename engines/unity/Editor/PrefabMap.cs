using System;
using System.Collections.Generic;
using System.Linq;
using Terrajam.Reading;
using UnityEditor;
using UnityEngine;

namespace Terrajam
{
    /// <summary>Which of your prefabs stands for a model, an object or a marker. No export writes this asset.</summary>
    public sealed class PrefabMap : ScriptableObject
    {
        public const string FileName = "Prefabs.asset";

        [Serializable]
        public struct Entry
        {
            public string name;
            public GameObject prefab;
        }

        public List<Entry> entries = new List<Entry>();

        /// <summary>The level's map, with an empty entry added for each name that is new.</summary>
        public static PrefabMap Of(Level level)
        {
            var path = level.PathOf(FileName);
            var map = AssetDatabase.LoadAssetAtPath<PrefabMap>(path);
            if (map == null)
            {
                if (System.IO.File.Exists(path))
                    throw new System.IO.InvalidDataException($"{FileName} cannot be read. Mend it, or delete it.");
                map = CreateInstance<PrefabMap>();
                AssetDatabase.CreateAsset(map, path);
            }
            var added = Placing.NamesIn(level.Description).Except(map.entries.Select(entry => entry.name)).ToList();
            if (added.Count == 0) return map;
            map.entries.AddRange(added.Select(name => new Entry { name = name }));
            BuiltAssets.Save(map);
            return map;
        }

        /// <summary>The prefab of the first of these names that has one, or null.</summary>
        public GameObject Find(params string[] names) =>
            names.SelectMany(name => entries.Where(entry => entry.name == name))
                .Select(entry => entry.prefab).FirstOrDefault(prefab => prefab != null);
    }
}
