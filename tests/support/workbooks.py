"""Builds small XLSX workbooks."""

import io

import openpyxl


def make_workbook(**sheets):
    excel_workbook, buffer = openpyxl.Workbook(), io.BytesIO()
    excel_workbook.remove(excel_workbook.active)
    for name, rows in sheets.items():
        sheet = excel_workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    excel_workbook.save(buffer)
    return buffer.getvalue()
