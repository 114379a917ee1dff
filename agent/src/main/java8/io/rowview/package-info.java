/**
 * The jar's entry points, compiled for Java 8. Of all classes only the plugin's name is promised.
 */
package io.rowview;
