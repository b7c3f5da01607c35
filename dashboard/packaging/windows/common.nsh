; What the installer and the launcher share. downloads.py defines FOLDER, OUTPUT, RUNTIME and VERSION.
Target amd64-unicode
Name Velada
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true

!define ICON "${FOLDER}/${RUNTIME}/velada.ico"
VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName Velada
VIAddVersionKey /LANG=0 FileDescription Velada
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""
