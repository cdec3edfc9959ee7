// Stage draws a picture with Ebitengine, in an iframe of its own. It takes no input.
package stage
