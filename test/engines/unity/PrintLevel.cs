// Prints what the importer would hand to Unity, as lines of tab-separated fields, and writes its arrays beside the level.
using System;
using System.IO;
using System.Linq;
using Terrajam.Reading;

static class PrintLevel
{
    static void Print(params object[] fields) => Console.WriteLine(string.Join("\t", fields.Select(Placing.Spell)));

    static byte[] BytesOf(Array array)
    {
        var bytes = new byte[Buffer.ByteLength(array)];
        Buffer.BlockCopy(array, 0, bytes, 0, bytes.Length);
        return bytes;
    }

    static void Main(string[] folders)
    {
        // Its decimal comma must not reach a marker's properties.
        System.Threading.Thread.CurrentThread.CurrentCulture = new System.Globalization.CultureInfo("de-DE");
        Console.OutputEncoding = new System.Text.UTF8Encoding(false);
        try
        {
            if (Level.IsIn(folders[0])) PrintAll(new Level(folders[0]));
            else Print("ignored");
        }
        catch (InvalidDataException error)
        {
            Print("refused", error.Message);
        }
    }

    static void PrintAll(Level level)
    {
        Print("size", level.Cells, level.Side, level.HeightRange);
        foreach (var tile in level.Tiles)
        {
            var stem = level.PathOf(tile.heightmap);
            File.WriteAllBytes($"{stem}.heights", BytesOf(level.Heights(tile)));
            File.WriteAllBytes($"{stem}.ground", BytesOf(level.Ground(tile)));
            using (var file = File.Create($"{stem}.weights"))
                level.ForEachBandOfWeights(tile, (row, weights) =>
                {
                    var bytes = BytesOf(weights);
                    file.Position = row * bytes.LongLength / weights.GetLength(0);
                    file.Write(bytes, 0, bytes.Length);
                });
            Print("tile", tile.heightmap, tile.position[0], tile.position[1], tile.position[2]);
        }
        foreach (var layer in level.Description.layers)
            Print("layer", layer.textures["color"], layer.size, Placing.Channels(layer.tint)[0]);
        foreach (var thing in level.Description.objects)
        {
            var tree = Placing.AsTree(level, thing);
            if (tree.HasValue) Print("tree", tree.Value.tile.heightmap, tree.Value.x, tree.Value.y, tree.Value.z, tree.Value.turn);
            else Print("object", string.Join("|", Placing.NamesOf(thing)), Placing.StopsWalkers(thing));
        }
        var names = new UniqueNames();
        foreach (var marker in level.Description.markers)
        {
            Print("marker", names.For(marker.name), marker.position[0], marker.position[2]);
            foreach (var pair in marker.properties) Print("property", pair.Key, pair.Value);
        }
        foreach (var body in level.Description.water.Append(level.Description.seaModel).Where(body => body != null))
            Print("water", body.mesh, body.rotation[1]);
        Print("names", string.Join("|", Placing.NamesIn(level.Description)));
    }
}
