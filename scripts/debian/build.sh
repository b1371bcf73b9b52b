#!/bin/sh
# Makes the Debian package from the files that `make deb` has installed in FOLDER/debian/judge, and
# writes it beside FOLDER. dpkg's tools read the package's description from FOLDER/debian.
# usage: build.sh FOLDER VERSION
set -eu
umask 022

SOURCE=$(cd "$(dirname "$0")/../.." && pwd)
STAGE=debian/judge
DOCS=$STAGE/usr/share/doc/judge
version=$2
cd "$1"

write_changelog() {
    seconds=${SOURCE_DATE_EPOCH:-$(date --reference "$SOURCE/CHANGELOG.md" +%s)}
    cat <<END
judge ($version) unstable; urgency=medium

  * CHANGELOG.md, beside this file, describes each release.

 -- $(sed -n 's/^Maintainer: //p' debian/control)  $(date --utc --rfc-email --date "@$seconds")
END
}

write_copyright() {
    cat "$SOURCE/LICENSE" - <<'END'

The program carries a small launcher that is linked statically with the GNU C
Library, which is Copyright (C) Free Software Foundation, Inc. That library is
under the GNU Lesser General Public License, version 2.1 or later, whose text is
in /usr/share/common-licenses/LGPL-2.1.
END
}

cp "$SOURCE/scripts/debian/control" debian/control
write_changelog >debian/changelog

# Debian's policy asks for these names, for compression, and for a stripped program.
rm "$DOCS/LICENSE"
write_copyright >"$DOCS/copyright"
cp debian/changelog "$DOCS/changelog"
gzip --best --no-name "$DOCS/changelog" "$STAGE/usr/share/man/man1/judge.1"
strip --remove-section .comment "$STAGE/usr/bin/judge"

mkdir "$STAGE/DEBIAN"
(cd "$STAGE" && find usr -type f -exec md5sum {} + | sort --key 2 >DEBIAN/md5sums)
dpkg-shlibdeps "$STAGE/usr/bin/judge"
dpkg-gencontrol -P"$STAGE"
dpkg-deb --root-owner-group --build "$STAGE" .. >/dev/null
