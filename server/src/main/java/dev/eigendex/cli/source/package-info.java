/** Pictures on disk: image files, folders and CSV manifests, read and written. */
@NullMarked
package dev.eigendex.cli.source;

import org.jspecify.annotations.NullMarked;
