"""Charts. `charts` builds each as data, which `svg` draws for the page and `figure` as a matplotlib Figure."""
