package dev.eigendex.cli.demo;

import dev.eigendex.Pixels;
import java.util.Locale;

/** The demo's objects. None looks the same from two sides, so that a view tells its pose. */
public enum Toy {
  BOAT(
      new Model()
          .wedge(0x2f6fb5, at(0, -.5, 0), at(1.6, .35, .3), 2.2)
          .rod(0x7a4f2b, at(.15, -.4, 0), at(.15, .85, 0), .04)
          .box(0xfdfaf0, at(-.2, .25, 0), at(.62, .9, .04))
          .box(0xd9412f, at(.34, .74, 0), at(.34, .18, .04))),
  CAR(
      new Model()
          .box(0xd9412f, at(0, -.15, 0), at(1.65, .4, .75))
          .wedge(0x9fd3ea, at(-.2, .22, 0), at(.8, .36, .7), .8)
          .box(0xd9412f, at(-.2, .42, 0), at(.85, .06, .62))
          .rod(0x2b2b30, at(.5, -.38, -.44), at(.5, -.38, .44), .22)
          .rod(0x2b2b30, at(-.5, -.38, -.44), at(-.5, -.38, .44), .22)
          .ball(0xffe066, at(.82, -.1, .24), .1)
          .ball(0xffe066, at(.82, -.1, -.24), .1)),
  CHAIR(
      new Model()
          .box(0x8a4fb5, at(0, -.1, 0), at(.9, .16, .9))
          .box(0x8a4fb5, at(-.4, .5, 0), at(.12, .55, .9))
          .rod(0x9a6a3a, at(-.4, -.75, -.38), at(-.4, .3, -.38), .06)
          .rod(0x9a6a3a, at(-.4, -.75, .38), at(-.4, .3, .38), .06)
          .rod(0x9a6a3a, at(.38, -.75, -.38), at(.38, -.1, -.38), .06)
          .rod(0x9a6a3a, at(.38, -.75, .38), at(.38, -.1, .38), .06)),
  DUCK(
      new Model()
          .egg(0xf7c928, at(-.1, -.3, 0), at(.7, .45, .52))
          .ball(0xf7c928, at(.3, .38, 0), .34)
          .cone(0xf7c928, at(-.55, -.22, 0), .26, at(-.92, .15, 0), 0)
          .egg(0xf0742a, at(.68, .32, 0), at(.22, .07, .16))
          .ball(0x2b2b30, at(.49, .5, .22), .055)
          .ball(0x2b2b30, at(.49, .5, -.22), .055)),
  HOUSE(
      new Model()
          .box(0xf0d9a8, at(0, -.3, 0), at(1.2, .8, .95))
          .wedge(0xb5482f, at(0, .37, 0), at(1.35, .55, 1.15), 0)
          .box(0x6b6b73, at(.35, .55, .15), at(.18, .5, .18))
          .box(0x2f7d4f, at(-.28, -.43, .48), at(.28, .54, .04))
          .box(0x5aa9d6, at(.27, -.25, .48), at(.32, .3, .04))
          .box(0x5aa9d6, at(.6, -.25, 0), at(.04, .3, .4))),
  LAMP(
      new Model()
          .cone(0x3a3a44, at(-.25, -.8, 0), .42, at(-.25, -.66, 0), .34)
          .rod(0x9a9aa5, at(-.25, -.7, 0), at(-.6, .05, 0), .05)
          .rod(0x9a9aa5, at(-.6, .05, 0), at(.1, .65, 0), .05)
          .rod(0xd9412f, at(-.6, .05, -.4), at(-.6, .05, .4), .08)
          .cone(0x1fa39a, at(.1, .7, 0), .14, at(.48, .22, 0), .4)
          .ball(0xffe066, at(.5, .2, 0), .16)),
  MUG(
      new Model()
          .cup(0x3d7fd9, at(-.1, -.6, 0), .5, 1.15, .54)
          .cup(0xfdfaf0, at(-.1, -.1, 0), .53, .22, .54)
          .rod(0x4a2c18, at(-.1, .3, 0), at(-.1, .42, 0), .51)
          .hoop(0x3d7fd9, at(.55, -.05, 0), .3, .075)),
  PLANE(
      new Model()
          .egg(0xc9ced6, at(0, 0, 0), at(.9, .22, .22))
          .box(0xf0742a, at(.15, 0, 0), at(.42, .05, 1.75))
          .box(0xf0742a, at(-.72, .04, 0), at(.22, .04, .7))
          .box(0xf0742a, at(-.72, .26, 0), at(.24, .44, .04))
          .egg(0x2f4f8f, at(.4, .16, 0), at(.24, .14, .13))),
  SNOWMAN(
      new Model()
          .ball(0xffffff, at(0, -.42, 0), .46)
          .ball(0xffffff, at(0, .24, 0), .32)
          .rod(0x2b2b30, at(0, .48, 0), at(0, .53, 0), .33)
          .rod(0x2b2b30, at(0, .5, 0), at(0, .82, 0), .2)
          .rod(0xd9412f, at(0, -.06, 0), at(0, .04, 0), .32)
          .cone(0xf0742a, at(.28, .26, 0), .08, at(.72, .22, 0), 0)
          .rod(0x7a4f2b, at(0, -.25, .3), at(0, .2, .85), .035)
          .rod(0x7a4f2b, at(0, -.2, -.3), at(0, -.4, -.85), .035)),
  TEAPOT(
      new Model()
          .egg(0x3f9d58, at(0, -.15, 0), at(.58, .5, .58))
          .egg(0xf0d9a8, at(0, .3, 0), at(.32, .13, .32))
          .ball(0xf0d9a8, at(0, .48, 0), .09)
          .cone(0x3f9d58, at(.42, -.3, 0), .18, at(.9, .28, 0), .07)
          .hoop(0xf0d9a8, at(-.6, -.08, 0), .27, .06)),
  TRAIN(
      new Model()
          .rod(0x2b2b30, at(-.2, -.05, 0), at(.78, -.05, 0), .3)
          .box(0x2f7d4f, at(-.5, .1, 0), at(.55, .9, .66))
          .box(0xf7c928, at(-.5, .58, 0), at(.68, .08, .78))
          .cone(0xf7c928, at(.52, .2, 0), .09, at(.52, .58, 0), .17)
          .rod(0xd9412f, at(-.48, -.38, -.4), at(-.48, -.38, .4), .28)
          .rod(0xd9412f, at(.45, -.47, -.36), at(.45, -.47, .36), .19)),
  TREE(
      new Model()
          .cone(0x7a4f2b, at(0, -.85, 0), .17, at(0, .1, 0), .1)
          .ball(0x5aa83c, at(0, .36, 0), .48)
          .ball(0x478f30, at(.42, .05, .1), .34)
          .ball(0x74bd4c, at(-.3, .08, -.28), .3)
          .ball(0xd9412f, at(.1, .3, .47), .09)
          .ball(0xd9412f, at(.72, .1, .15), .09)),
  PIG(
      new Model()
          .egg(0xf2a0b5, at(-.05, 0, 0), at(.7, .52, .5))
          .rod(0xe07a96, at(.55, 0, 0), at(.82, 0, 0), .17)
          .cone(0xe07a96, at(.35, .3, .2), .14, at(.45, .66, .3), 0)
          .cone(0xe07a96, at(.35, .3, -.2), .14, at(.45, .66, -.3), 0)
          .rod(0xf2a0b5, at(.28, -.66, .24), at(.28, -.2, .24), .11)
          .rod(0xf2a0b5, at(.28, -.66, -.24), at(.28, -.2, -.24), .11)
          .rod(0xf2a0b5, at(-.38, -.66, .24), at(-.38, -.2, .24), .11)
          .rod(0xf2a0b5, at(-.38, -.66, -.24), at(-.38, -.2, -.24), .11)
          .ball(0x2b2b30, at(.55, .2, .17), .05)
          .ball(0x2b2b30, at(.55, .2, -.17), .05));

  @SuppressWarnings("ImmutableEnumChecker") // Complete once constructed.
  private final Model model;

  Toy(Model model) {
    this.model = model;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Draws the toy, turned by this angle. */
  public Pixels photograph(double degrees) {
    return new Turntable(degrees, 0, Turntable.UPRIGHT).photograph(model);
  }

  /** Draws the toy turned likewise, and then rolled in the picture's plane. */
  Pixels photograph(double degrees, double roll) {
    return new Turntable(degrees, roll, Turntable.ROOMY).photograph(model);
  }

  private static Point at(double x, double y, double z) {
    return new Point(x, y, z);
  }
}
