package dev.eigendex.image;
class Tune { static double d(String n, double v) { return Double.parseDouble(System.getProperty(n, "" + v)); } static Mask[] DBG; }
