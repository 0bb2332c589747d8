using System;
using System.IO;
using System.IO.Compression;
using System.Runtime.Serialization;
using System.Runtime.Serialization.Json;
using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;

namespace Terrajam.Reading
{
    /// <summary>An export's folder, read into the arrays that TerrainData takes: [z, x], with the south row first.</summary>
    public sealed class Level
    {
        public const string DescriptionName = "terrain.json";

        /// <summary>The rows of weights that are held at once. All those of the largest tile would take 512 MB.</summary>
        const int BandRows = 256;

        public readonly string Folder;
        public readonly Description Description;

        public Level(string folder)
        {
            Folder = folder;
            var settings = new DataContractJsonSerializerSettings { UseSimpleDictionaryFormat = true };
            var serializer = new DataContractJsonSerializer(typeof(Description), settings);
            // The serializer takes a first key "__type" for a class's name, but a marker may have such a property.
            var json = Regex.Replace(File.ReadAllText(PathOf(DescriptionName)), @"\{(?=\s*""__type"":)", "{\"\":0,");
            try
            {
                Description = (Description)serializer.ReadObject(new MemoryStream(Encoding.UTF8.GetBytes(json)));
            }
            catch (SerializationException error)
            {
                throw new InvalidDataException($"{DescriptionName} is damaged. Export again. {error.Message}");
            }
            if (Description.format != 1)
                throw new InvalidDataException("The level needs a newer importer. Import the package in its folder.");
            foreach (var marker in Description.markers) marker.properties.Remove("");
        }

        /// <summary>Whether the folder holds a Terrajam export for Unity, and not just any terrain.json.</summary>
        public static bool IsIn(string folder)
        {
            var path = $"{folder}/{DescriptionName}";
            if (!File.Exists(path)) return false;
            var start = new char[256];
            using (var file = File.OpenText(path)) file.ReadBlock(start, 0, start.Length);
            return Regex.IsMatch(new string(start), @"(?s)""generator"":\s*""terrajam"".*""preset"":\s*""unity""");
        }

        public string PathOf(string file) => $"{Folder}/{file}";

        public Tile[] Tiles => Description.tiles ?? new Tile[] { Description };

        /// <summary>The cells along a tile's side, and so the texels of its splat maps and holes.</summary>
        public int Cells => Description.width - 1;

        /// <summary>Of a tile, in metres.</summary>
        public float Side => (float)(Cells * Description.cell);

        public float HeightRange => (float)(Description.maxHeight - Description.minHeight);

        /// <summary>Null in an export that lists no hashes.</summary>
        public string HashOf(string file) =>
            Description.files != null && Description.files.TryGetValue(file, out var hash) ? hash : null;

        /// <summary>From 0 at the lowest height to 1 at the highest.</summary>
        public float[,] Heights(Tile tile)
        {
            var side = Description.width;
            var codes = Read(tile.heightmap);
            if (codes.Length != 2 * side * side) throw Mismatch(tile.heightmap);
            var heights = new float[side, side];
            for (int z = 0, at = 0; z < side; z++)
                for (var x = 0; x < side; x++, at += 2)
                    heights[z, x] = (codes[at] | codes[at + 1] << 8) / 65535f;
            return heights;
        }

        /// <summary>True where there is ground, as TerrainData.SetHoles has it.</summary>
        public bool[,] Ground(Tile tile)
        {
            var rows = PictureRows(tile.holes, 1);
            var ground = new bool[Cells, Cells];
            for (var z = 0; z < Cells; z++)
                for (var x = 0; x < Cells; x++)
                    ground[z, x] = rows[z][x] != 0;
            return ground;
        }

        /// <summary>Calls `use` with the first row of each band, and its weights as [z, x, layer].</summary>
        public void ForEachBandOfWeights(Tile tile, Action<int, float[,,]> use)
        {
            var maps = Array.ConvertAll(tile.paint, file => PictureRows(file, 4));
            var rows = Math.Min(BandRows, Cells);
            var layers = 4 * maps.Length;
            var weights = new float[rows, Cells, layers];
            for (var first = 0; first < Cells; first += rows)
            {
                for (var z = 0; z < rows; z++)
                    for (var x = 0; x < Cells; x++)
                        for (var layer = 0; layer < layers; layer++)
                            weights[z, x, layer] = maps[layer / 4][first + z][4 * x + layer % 4] / 255f;
                use(first, weights);
            }
        }

        /// <summary>Refuses a file of another export than terrain.json, whose numbers would not suit it.</summary>
        byte[] Read(string file)
        {
            var bytes = File.ReadAllBytes(PathOf(file));
            var expected = HashOf(file);
            if (expected == null) return bytes;
            using (var sha = SHA256.Create())
            {
                var hash = BitConverter.ToString(sha.ComputeHash(bytes)).Replace("-", "");
                if (!hash.StartsWith(expected, StringComparison.OrdinalIgnoreCase)) throw Mismatch(file);
            }
            return bytes;
        }

        static InvalidDataException Mismatch(string file) => new InvalidDataException(
            $"{file} is not the file that {DescriptionName} describes. Unless an export is under way, export again.");

        /// <summary>
        /// The rows of one of Terrajam's own PNGs, which have one chunk of unfiltered data. They are read here, so that
        /// no import setting can compress, scale or colour-correct them.
        /// </summary>
        byte[][] PictureRows(string file, int channels)
        {
            const int DataTagAt = 37, DeflateAt = 43;
            var png = Read(file);
            if (png.Length < DeflateAt || Encoding.ASCII.GetString(png, DataTagAt, 4) != "IDAT") throw Mismatch(file);
            var rows = new byte[Cells][];
            var packed = new MemoryStream(png, DeflateAt, png.Length - DeflateAt);
            using (var data = new BinaryReader(new DeflateStream(packed, CompressionMode.Decompress)))
            {
                for (var z = Cells - 1; z >= 0; z--)
                {
                    var filter = data.BaseStream.ReadByte();
                    rows[z] = data.ReadBytes(channels * Cells);
                    if (filter != 0 || rows[z].Length < channels * Cells) throw Mismatch(file);
                }
                if (data.BaseStream.ReadByte() != -1) throw Mismatch(file);
            }
            return rows;
        }
    }
}
