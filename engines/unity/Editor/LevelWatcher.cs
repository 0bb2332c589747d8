using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Terrajam.Reading;
using UnityEditor;
using UnityEngine;

namespace Terrajam
{
    /// <summary>Builds a level whenever Unity notices a new export of it, or a change to its prefab map.</summary>
    sealed class LevelWatcher : AssetPostprocessor
    {
        const string LackKey = "Terrajam lacks models in ";

        static readonly HashSet<string> pending = new HashSet<string>();

        /// <summary>An export writes terrain.json last. Models are watched too, since their importer may come later.</summary>
        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            foreach (var path in imported)
            {
                var name = Path.GetFileName(path);
                var folder = FolderOf(path);
                if (name.EndsWith(".glb", StringComparison.Ordinal))
                    Schedule(Level.IsIn(folder) ? folder : FolderOf(folder));
                else if (name == Level.DescriptionName || name == PrefabMap.FileName)
                    Schedule(folder);
            }
        }

        /// <summary>Catches up with the levels that were there before these scripts, or before a glTF importer.</summary>
        [InitializeOnLoadMethod]
        static void BuildUnfinishedLevels() => EditorApplication.delayCall += () =>
        {
            foreach (var folder in FoldersWithDescriptions())
                if (!File.Exists($"{folder}/{BuiltAssets.FolderName}/{LevelBuilder.PrefabName}") || LacksModels(folder))
                    Schedule(folder);
        };

        [MenuItem("Tools/Terrajam/Rebuild Levels")]
        static void RebuildAll()
        {
            foreach (var folder in FoldersWithDescriptions()) Schedule(folder);
        }

        [MenuItem("Tools/Terrajam/Install glTFast")]
        static void InstallGltfImporter() => UnityEditor.PackageManager.Client.Add("com.unity.cloud.gltfast");

        static string FolderOf(string path) => path.Substring(0, Math.Max(0, path.LastIndexOf('/')));

        static IEnumerable<string> FoldersWithDescriptions() =>
            AssetDatabase.GetAllAssetPaths().Where(path => Path.GetFileName(path) == Level.DescriptionName).Select(FolderOf);

        /// <summary>Installing a package reloads all scripts, which forgets the builds that were waiting.</summary>
        static bool LacksModels(string folder) => SessionState.GetBool(LackKey + folder, false);

        /// <summary>Assets cannot safely be created while Unity imports, so the build waits for the editor's next turn.</summary>
        static void Schedule(string folder)
        {
            if (Level.IsIn(folder) && pending.Add(folder)) EditorApplication.delayCall += () => Build(folder);
        }

        static void Build(string folder)
        {
            // An export that Unity notices during this build gets a build of its own.
            pending.Remove(folder);
            try
            {
                var missing = LevelBuilder.Build(new Level(folder));
                if (missing.Count > 0) ReportMissing(folder, missing);
                SessionState.SetBool(LackKey + folder, missing.Count > 0);
            }
            catch (Exception error) when (error is IOException || error is InvalidDataException)
            {
                Debug.LogWarning($"Terrajam could not build {folder}. {error.Message}");
            }
        }

        static void ReportMissing(string folder, IEnumerable<string> models)
        {
            const string Cause = "Unity reads GLB models only with a package, such as its own glTFast.";
            Debug.LogWarning(
                $"Terrajam built {folder} without {string.Join(", ", models)}. {Cause} Choose Tools, Terrajam, Install glTFast.");
            if (LacksModels(folder) || Application.isBatchMode) return;
            var question = $"The level in {folder} lacks its trees, objects or water. {Cause}";
            if (EditorUtility.DisplayDialog("Terrajam", question, "Install glTFast", "Not now")) InstallGltfImporter();
        }
    }
}
