package dev.eigendex;

/** How many components an eigenspace keeps. Never more than the gallery's rank are kept. */
public sealed interface Components {
  Components AUTO = new Auto();

  /** The share of variance that suits the features: 95% for pixels. */
  record Auto() implements Components {
    @Override
    public String toString() {
      return "auto";
    }
  }

  /** The fewest components whose eigenvalues reach this fraction of the trace. */
  record Variance(double fraction) implements Components {
    public Variance {
      Arguments.require(
          fraction > 0 && fraction <= 1, "variance must be above 0 and at most 1", fraction);
    }

    @Override
    public String toString() {
      return fraction + " of variance";
    }
  }

  /** A fixed number. The VKLT takes the strongest of the smallest square grid that holds them. */
  record Count(int count) implements Components {
    public Count {
      Arguments.require(count > 0, "components must be at least 1", count);
      Limits.require(count, Limits.COMPONENTS, "components");
    }

    @Override
    public String toString() {
      return Integer.toString(count);
    }
  }

  /** The VKLT's q row and l column eigenvectors. The KLT keeps their product. */
  record Grid(int rows, int columns) implements Components {
    public Grid {
      Arguments.require(
          rows > 0 && columns > 0, "components must be at least 1x1", rows + "x" + columns);
      Limits.require((long) rows * columns, Limits.COMPONENTS, "components");
    }

    @Override
    public String toString() {
      return rows + "x" + columns;
    }
  }
}
