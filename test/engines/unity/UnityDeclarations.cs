// Our own declarations of the few parts of Unity that engines/unity/ calls, so that it can be compiled without Unity.
// They do nothing. Check each new one against Unity's reference source, in releases 2022.3 and 6.
using System;

namespace UnityEngine
{
    public struct Vector2 { public Vector2(float x, float y) { } }
    public struct Vector3 { public float x, y, z; public extern Vector3(float x, float y, float z); }
    public struct Quaternion { public Quaternion(float x, float y, float z, float w) { } }
    public struct Bounds { public Vector3 max { get; } public Vector3 size { get; } }
    public struct Color32 { public static extern implicit operator Color32(Color color); }
    public struct Color
    {
        public Color(float r, float g, float b) { }
        public static Color white { get; }
        public static extern Color operator *(Color a, Color b);
    }

    public struct Mathf { public static extern float Min(float a, float b); }
    public class Debug { public static extern void LogWarning(object message); }
    public class Application { public static bool isBatchMode { get; } }

    public class Object
    {
        public string name { get; set; }
        public static extern void DestroyImmediate(Object obj);
    }
    public class ScriptableObject : Object { public static extern T CreateInstance<T>() where T : ScriptableObject; }
    public sealed class GameObject : Object
    {
        public GameObject(string name) { }
        public Transform transform { get; }
        public extern T AddComponent<T>() where T : Component;
        public extern T GetComponent<T>();
        public extern T[] GetComponentsInChildren<T>();
    }
    public class Component : Object { public GameObject gameObject { get; } }
    public class MonoBehaviour : Component { }
    public class Transform : Component
    {
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; }
        public Vector3 localScale { get; set; }
        public extern void SetParent(Transform parent, bool worldPositionStays);
    }

    public sealed class Mesh : Object { }
    public sealed class MeshFilter : Component { public Mesh sharedMesh { get; set; } }
    public class MeshCollider : Component { public Mesh sharedMesh { get; set; } }
    public class CapsuleCollider : Component
    {
        public Vector3 center { get; set; }
        public float radius { get; set; }
        public float height { get; set; }
    }
    public class Renderer : Component { public Material[] sharedMaterials { get; set; } public Bounds bounds { get; set; } }
    public struct LOD { public LOD(float screenRelativeTransitionHeight, Renderer[] renderers) { } }
    public class LODGroup : Component { public extern void SetLODs(LOD[] lods); public extern void RecalculateBounds(); }

    public sealed class Shader : Object { }
    public class Material : Object
    {
        public Material(Material source) { }
        public Shader shader { get; set; }
        public Color color { get; set; }
        public extern void CopyPropertiesFromMaterial(Material mat);
    }
    public enum TextureFormat { RGB24 }
    public sealed class Texture2D : Object
    {
        public Texture2D(int width, int height) { }
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain) { }
        public int width { get; }
        public int height { get; }
        public extern Color[] GetPixels();
        public extern void SetPixels(Color[] colors);
    }
    public static class ImageConversion
    {
        public static extern bool LoadImage(this Texture2D tex, byte[] data);
        public static extern byte[] EncodeToPNG(this Texture2D tex);
    }

    public sealed class Terrain : Component
    {
        public bool allowAutoConnect { get; set; }
        public static extern GameObject CreateTerrainGameObject(TerrainData assignTerrain);
    }
    public sealed class TerrainLayer : Object
    {
        public Texture2D diffuseTexture { get; set; }
        public Texture2D normalMapTexture { get; set; }
        public Vector2 tileSize { get; set; }
    }
    public sealed class TreePrototype { public GameObject prefab { get; set; } }
    public struct TreeInstance
    {
        public Vector3 position;
        public float widthScale, heightScale, rotation;
        public Color32 color, lightmapColor;
        public int prototypeIndex;
    }
    public sealed class TerrainData : Object
    {
        public int heightmapResolution { get; set; }
        public int alphamapResolution { get; set; }
        public Vector3 size { get; set; }
        public TerrainLayer[] terrainLayers { get; set; }
        public TreePrototype[] treePrototypes { get; set; }
        public extern void SetHeights(int xBase, int yBase, float[,] heights);
        public extern void SetHoles(int xBase, int yBase, bool[,] holes);
        public extern void SetAlphamaps(int x, int y, float[,,] map);
        public extern void SetTreeInstances(TreeInstance[] instances, bool snapToHeightmap);
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene { }
    public class SceneManager { public static extern void MoveGameObjectToScene(GameObject go, Scene scene); }
}

#if UNITY_EDITOR
namespace UnityEditor
{
    using UnityEngine;
    using Object = UnityEngine.Object;

    public sealed class MenuItem : Attribute { public MenuItem(string itemName) { } }
    public class InitializeOnLoadMethodAttribute : Attribute { }
    public class AssetPostprocessor { }
    public sealed class EditorApplication
    {
        public delegate void CallbackFunction();
        public static CallbackFunction delayCall;
    }
    public class SessionState
    {
        public static extern bool GetBool(string key, bool defaultValue);
        public static extern void SetBool(string key, bool value);
    }
    public class EditorUtility
    {
        public static extern void SetDirty(Object target);
        public static extern bool DisplayDialog(string title, string message, string ok, string cancel);
    }
    public sealed class AssetDatabase
    {
        public static extern string[] GetAllAssetPaths();
        public static extern bool IsValidFolder(string path);
        public static extern string CreateFolder(string parentFolder, string newFolderName);
        public static extern void CreateAsset(Object asset, string path);
        public static extern void ImportAsset(string path);
        public static extern T LoadAssetAtPath<T>(string assetPath) where T : Object;
        public static extern void SaveAssetIfDirty(Object obj);
        public static extern bool MoveAssetToTrash(string path);
    }
    public sealed class PrefabUtility
    {
        public static extern Object InstantiatePrefab(Object assetComponentOrGameObject, Transform parent);
        public static extern GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath);
        public static extern void RecordPrefabInstancePropertyModifications(Object targetObject);
    }
    public class AssetImporter : Object
    {
        public static extern AssetImporter GetAtPath(string path);
        public extern void SaveAndReimport();
    }
    public enum TextureImporterType { NormalMap }
    public sealed class TextureImporter : AssetImporter { public TextureImporterType textureType { get; set; } }
}

namespace UnityEditor.SceneManagement
{
    using UnityEngine.SceneManagement;

    public sealed class EditorSceneManager
    {
        public static extern Scene NewPreviewScene();
        public static extern bool ClosePreviewScene(Scene scene);
    }
}

namespace UnityEditor.PackageManager
{
    public class AddRequest { }
    public static class Client { public static extern AddRequest Add(string identifier); }
}
#endif
