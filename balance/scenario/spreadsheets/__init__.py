"""Reads a CSV file or a workbook as rows of cells, whether those hold cards or squares."""
