using System;
using System.Collections.Generic;
using System.IO;
using Terrajam.Reading;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Terrajam
{
    /// <summary>The folder that a build owns. Its assets are changed in place, so that references to them stay good.</summary>
    sealed class BuiltAssets
    {
        public const string FolderName = "Built";

        readonly string folder;
        readonly HashSet<string> used = new HashSet<string>(StringComparer.OrdinalIgnoreCase);

        public BuiltAssets(Level level)
        {
            folder = level.PathOf(FolderName);
            if (!AssetDatabase.IsValidFolder(folder)) AssetDatabase.CreateFolder(level.Folder, FolderName);
        }

        /// <summary>The path for a file of this build.</summary>
        public string Use(string file)
        {
            used.Add(file);
            return $"{folder}/{file}";
        }

        public T LoadOrCreate<T>(string file, Func<T> create) where T : Object
        {
            var path = Use(file);
            var asset = AssetDatabase.LoadAssetAtPath<T>(path);
            if (asset != null) return asset;
            asset = create();
            AssetDatabase.CreateAsset(asset, path);
            return asset;
        }

        public static void Save(Object asset)
        {
            EditorUtility.SetDirty(asset);
            AssetDatabase.SaveAssetIfDirty(asset);
        }

        /// <summary>Moves what earlier builds made, and this one did not, to the system's bin.</summary>
        public void RemoveUnused()
        {
            foreach (var file in Array.ConvertAll(Directory.GetFiles(folder), Path.GetFileName))
                if (!used.Contains(file) && File.Exists($"{folder}/{file}.meta"))
                    AssetDatabase.MoveAssetToTrash($"{folder}/{file}");
        }
    }
}
