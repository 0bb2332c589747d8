using System;
using System.Globalization;
using UnityEngine;

namespace Terrajam
{
    /// <summary>A marker from Terrajam: a named place with properties, such as a spawn point.</summary>
    public sealed class Marker : MonoBehaviour
    {
        [Serializable]
        public struct Property
        {
            public string key;
            public string value;
        }

        /// <summary>As it was typed. The GameObject's name has a number added where several share it.</summary>
        public string markerName;

        public Property[] properties = new Property[0];

        /// <summary>Null if the marker has no such property.</summary>
        public string Text(string key) => Array.Find(properties, property => property.key == key).value;

        public bool Flag(string key) => Text(key) == "true";

        public float Number(string key, float fallback = 0)
        {
            var isNumber = float.TryParse(Text(key), NumberStyles.Float, CultureInfo.InvariantCulture, out var number);
            return isNumber ? number : fallback;
        }
    }
}
