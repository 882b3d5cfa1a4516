"""13 Pyramid: clear a pyramid by removing cards that add up to 13."""
