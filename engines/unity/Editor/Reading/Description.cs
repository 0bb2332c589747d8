using System.Collections.Generic;

// The parts of terrain.json that the importer reads, under the same names. Positions and rotations are in Unity's axes.
// Nothing in this folder calls Unity.
namespace Terrajam.Reading
{
    public class Tile
    {
        public string heightmap;
        public string[] paint;
        public string holes;

        /// <summary>The south-west corner, at the lowest height.</summary>
        public float[] position;
    }

    /// <summary>It has the fields of its first tile, and lists its tiles only if there are several.</summary>
    public sealed class Description : Tile
    {
        public int format;
        public int width;
        public double cell;
        public double minHeight;
        public double maxHeight;
        public Tile[] tiles;
        public Layer[] layers;
        public PlacedObject[] objects;
        public PlacedMarker[] markers;
        public Water[] water;
        public Water seaModel;

        /// <summary>The start of each file's SHA-256, by its name.</summary>
        public Dictionary<string, string> files;
    }

    public sealed class Layer
    {
        public float size;
        public string tint;
        public Dictionary<string, string> textures;
    }

    public class Placed
    {
        public string name;
        public float[] position;
        public float[] rotation;
    }

    public sealed class PlacedObject : Placed
    {
        public string model;
        public float[] scale;
        public string color;
        public bool solid;
        public bool scattered;
    }

    public sealed class PlacedMarker : Placed
    {
        public Dictionary<string, object> properties;
    }

    /// <summary>Its mesh counts from the level's origin.</summary>
    public sealed class Water
    {
        public string mesh;
        public float[] rotation;
    }
}
