/**
 * Takes each course after all that it needs. One met again before it is taken lies on a cycle.
 * @param {number} numCourses
 * @param {number[][]} prerequisites
 * @return {number[]}
 */
var findOrder = function (numCourses, prerequisites) {
    /** @type {number[][]} */
    const needs = Array.from({ length: numCourses }, () => []);
    for (const [course, needed] of prerequisites) {
        needs[course].push(needed);
    }
    /** @type {Set<number>} */
    const met = new Set();
    /** @type {Set<number>} */
    const taken = new Set();

    /** @type {(course: number) => boolean} */
    const take = (course) => {
        if (!met.has(course)) {
            met.add(course);
            if (needs[course].every(take)) {
                taken.add(course);
            }
        }
        return taken.has(course);
    };
    return [...needs.keys()].every(take) ? [...taken] : [];
};
