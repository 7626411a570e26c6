package dev.eigendex.feature;

import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.simd.Panels;
import dev.eigendex.simd.Products;
import java.util.Arrays;

/**
 * Circular harmonics of an object on black, which do not change as it turns in the picture's plane.
 * Each channel is sampled on rings about the centroid. Turning shifts a ring, which changes only
 * the phases of its Fourier terms, and all those of one order alike.
 */
public final class CircularHarmonics {
  private static final int RINGS = 6;
  private static final int ORDERS = 6;
  private static final int RADII = 16;
  private static final int ANGLES = 48;

  /** The outermost radius, as a multiple of the object's root-mean-square radius. */
  private static final double REACH = 1.9;

  private static final float PHASE_WEIGHT = 0.4f;

  /** The squared length that noise gives the odd parts of two symmetric objects. */
  private static final double SYMMETRIC = 0.01;

  /** Grey, the silhouette, and the edges in each direction from the radius. */
  private static final int CHANNELS = 2 + Hog.DIRECTIONS;

  private static final int TERMS = RINGS * ORDERS;

  /** Each term's magnitude, and the cosine and sine of its phase against the grey channel's. */
  static final int LENGTH = 3 * CHANNELS * TERMS;

  private static final float[] COSINES = new float[ANGLES];
  private static final float[] SINES = new float[ANGLES];

  /** Takes a ring to the real parts of its terms, and then the imaginary ones. */
  private static final Panels FOURIER;

  static {
    float[][] waves = new float[2 * ORDERS][ANGLES];
    for (int angle = 0; angle < ANGLES; angle++) {
      for (int order = 0; order < ORDERS; order++) {
        double phase = 2 * Math.PI * order * angle / ANGLES;
        waves[order][angle] = (float) StrictMath.cos(phase);
        waves[ORDERS + order][angle] = (float) StrictMath.sin(phase);
      }
      COSINES[angle] = waves[1][angle];
      SINES[angle] = waves[ORDERS + 1][angle];
    }
    FOURIER = Panels.ofColumns(waves, ANGLES);
  }

  /** The centroid of a silhouette, and its root-mean-square radius. */
  private record Moments(double x, double y, double radius) {
    static Moments of(Plane silhouette) {
      double area = 1e-6;
      double sumX = 0;
      double sumY = 0;
      double squares = 0;
      for (int y = 0; y < silhouette.height(); y++) {
        float[] row = silhouette.rows()[y];
        for (int x = 0; x < row.length; x++) {
          area += row[x];
          sumX += row[x] * x;
          sumY += row[x] * y;
          squares += row[x] * (x * x + y * y);
        }
      }
      double x = sumX / area;
      double y = sumY / area;
      return new Moments(x, y, Math.sqrt(Math.max(1, squares / area - x * x - y * y)));
    }
  }

  private CircularHarmonics() {}

  /** Returns a vector of length 1. */
  static float[] of(Planes picture) {
    float[][][] terms = terms(picture);
    float[] vector = new float[LENGTH];
    for (int channel = 0; channel < CHANNELS; channel++) {
      for (int term = 0; term < TERMS; term++) {
        int ring = term / ORDERS;
        int order = term % ORDERS;
        float[] own = terms[channel][ring];
        // The grey channel has no phase against itself, so it takes the next ring's.
        float[] other = terms[0][channel == 0 ? (ring + 1) % RINGS : ring];
        float real = own[order] * other[order] + own[ORDERS + order] * other[ORDERS + order];
        float imaginary = own[ORDERS + order] * other[order] - own[order] * other[ORDERS + order];
        float root = root(real, imaginary);
        float scale = PHASE_WEIGHT * (float) Math.sqrt(root) / (root * root + 1e-12f);
        int at = channel * TERMS + term;
        vector[at] = root(own[order], own[ORDERS + order]);
        vector[LENGTH / 3 + at] = scale * real;
        vector[2 * LENGTH / 3 + at] = scale * imaginary;
      }
    }
    return Vectors.normalise(vector);
  }

  /** The root of a complex number's magnitude. */
  private static float root(float real, float imaginary) {
    return (float) Math.sqrt(Math.sqrt(real * real + imaginary * imaginary));
  }

  /** The Fourier terms of each ring of each channel. */
  private static float[][][] terms(Planes picture) {
    Plane silhouette = silhouette(picture.grey());
    Moments object = Moments.of(silhouette);
    Plane grey = picture.grey().sqrt().blur(1.2);
    Plane[] polar = polar(object, grey, silhouette, grey.slopeAcross(), grey.slopeDown());
    Plane outwards = polar[2];
    Plane around = polar[3];
    for (int radius = 0; radius < RADII; radius++) {
      float[] across = outwards.rows()[radius];
      float[] down = around.rows()[radius];
      for (int angle = 0; angle < ANGLES; angle++) {
        float along = across[angle] * COSINES[angle] + down[angle] * SINES[angle];
        down[angle] = down[angle] * COSINES[angle] - across[angle] * SINES[angle];
        across[angle] = along;
      }
    }
    float[][][] terms = new float[CHANNELS][][];
    terms[0] = transform(polar[0]);
    terms[1] = transform(polar[1]);
    Plane strength = new Plane(Products.zeros(RADII, ANGLES));
    for (int direction = 0; direction < Hog.DIRECTIONS; direction++) {
      Hog.strength(direction, outwards, around, strength);
      terms[2 + direction] = transform(strength.sqrt());
    }
    balance(terms, 0, 1);
    balance(terms, 1, 2);
    balance(terms, 2, CHANNELS);
    return terms;
  }

  private static Plane silhouette(Plane grey) {
    float[][] rows = Products.zeros(grey.height(), grey.width());
    for (int y = 0; y < rows.length; y++) {
      for (int x = 0; x < rows[y].length; x++) {
        rows[y][x] = Planes.coverage(grey.rows()[y][x]);
      }
    }
    return new Plane(rows);
  }

  /** Samples planes with a row for each radius and a column for each angle. Outside them is 0. */
  private static Plane[] polar(Moments object, Plane... planes) {
    Plane[] polar = new Plane[planes.length];
    Arrays.setAll(polar, _ -> new Plane(Products.zeros(RADII, ANGLES)));
    for (int radius = 0; radius < RADII; radius++) {
      double length = (radius + 0.5) / RADII * REACH * object.radius;
      for (int angle = 0; angle < ANGLES; angle++) {
        double x = object.x + length * COSINES[angle];
        double y = object.y + length * SINES[angle];
        if (planes[0].contains(x, y)) {
          for (int i = 0; i < planes.length; i++) {
            polar[i].rows()[radius][angle] = planes[i].at(x, y);
          }
        }
      }
    }
    return polar;
  }

  private static float[][] transform(Plane polar) {
    return Filter.gaussian(RADII, RINGS, 0.5 * RADII / RINGS).down(FOURIER.after(polar.rows()));
  }

  /** Scales a run of channels so that their mean level is the same in every picture. */
  private static void balance(float[][][] terms, int from, int to) {
    double sum = 1e-6;
    for (int channel = from; channel < to; channel++) {
      for (float[] ring : terms[channel]) {
        sum += ring[0];
      }
    }
    for (int channel = from; channel < to; channel++) {
      for (float[] ring : terms[channel]) {
        Vectors.scale(ring, (float) ((to - from) / sum));
      }
    }
  }

  /**
   * How alike two objects' handedness is, from -1 for mirror images to 1. It is near 0 if either is
   * symmetric.
   */
  public static double handedness(float[] first, float[] second) {
    float[] a = odd(first);
    float[] b = odd(second);
    return 2 * Vectors.dot(a, b) / (Vectors.squared(a) + Vectors.squared(b) + SYMMETRIC);
  }

  /** The part of a vector that mirroring negates. That swaps directions, and negates sines. */
  private static float[] odd(float[] vector) {
    float[] odd = new float[LENGTH];
    for (int i = 0; i < LENGTH; i++) {
      int channel = i / TERMS % CHANNELS;
      int twin = channel < 2 ? channel : 2 + Hog.flipped(channel - 2);
      float mirrored = vector[i + (twin - channel) * TERMS];
      odd[i] = (i < 2 * LENGTH / 3 ? vector[i] - mirrored : vector[i] + mirrored) / 2;
    }
    return odd;
  }
}
