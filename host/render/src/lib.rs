//! Paints shapes and draws frames with OpenGL.
