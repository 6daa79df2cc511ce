parlor_plugin(backup SELDOM
              SOURCES backup.c contents.c databases.c interrupt.c packing.c restoring.c tarball.c
                      unpacking.c
              NEEDS sqlite3 libarchive zlib)
