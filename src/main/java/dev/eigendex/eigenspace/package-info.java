/** The KLT and the VKLT: learning a basis and projecting onto it. */
@NullMarked
package dev.eigendex.eigenspace;

import org.jspecify.annotations.NullMarked;
